using static ContactLens.Swept.Tolerances;
using static ContactLens.Swept.Numbers;

namespace ContactLens.Swept
{
    // This file is the whole course of a swept tick:
    //
    //  1. Gather the colliders in reach (Swept.Nearby.cs), and lift a buried body out of them (Swept.Free.cs).
    //  2. Cast the body along the input to its first touch (Swept.Cast.cs).
    //  3. Turn it along the surface touched, and cast again, until the move is spent or it rests.
    //  4. Squeeze: if it rests in a narrow gap, try once more at the greatest depth allowed.
    //  5. Land it on the grid of positions (Swept.Land.cs).
    //  6. If it has not moved, and a seam between long tiles holds it, step over that (Swept.Seam.cs).
    //  7. Complete the report (Swept.Record.cs).
    sealed partial class Sweep
    {
        /// <summary>The state of the body as it slides. A leg is one straight piece of it.</summary>
        struct Path
        {
            public Point At;
            public Direction Dir;     // of the next leg
            public Direction LastDir; // of the leg that ended at this point
            public long Pace;         // the share of the input's speed that is left along Dir; 0 at rest
            public long Side;         // its sign is the side to which the touches at this point turn the body; 0 before any

            public bool Untouched;  // it made the whole move in one leg, without a touch
            public bool Wedged;     // it rests between two surfaces that may be a gap
            public bool BendLost;   // the start of its last leg has no point on the grid
            public bool OutOfCasts; // it stopped at MaxCasts
        }

        /// <summary>Makes one tick. The report arrives as Report.Begin left it.</summary>
        public void Step(long rawRadius, Report r)
        {
            if (scene.SurelyEmpty(Rect.Around(r.Start, r.Predicted, rawRadius)))
            {
                r.Position = r.Predicted;
                r.Dir = r.Input;
                return;
            }
            Vec asked = r.Predicted - r.Start;
            if (Begin(r.Start, rawRadius, asked) && !Buried()) Move(asked, r);
            else StepBuriedOrCrowded(rawRadius, asked, r);
            Summarize(r);
        }

        /// <summary>Frees the body if it must, and halves the move until the colliders in reach fit.</summary>
        void StepBuriedOrCrowded(long rawRadius, Vec asked, Report r)
        {
            if (!Lift(rawRadius, r)) return;
            for (; !asked.IsZero; asked = Halved(asked))
            {
                if (Begin(r.From, rawRadius, asked))
                {
                    Move(asked, r);
                    return;
                }
                r.Bounded = true;
            }
        }

        static Vec Halved(Vec v) => new Vec(v.X / 2, 0, v.Z / 2);

        /// <summary>Takes a body that is buried at the start to the nearest free place. It fails at a bound.</summary>
        public bool Lift(long rawRadius, Report r)
        {
            if (!Begin(r.Start, rawRadius, default(Vec)))
            {
                r.Bounded = true;
            }
            else if (Buried())
            {
                r.Freed = freeSearch.NearestFree(r.Start, radius, out r.From);
                r.Bounded = !r.Freed;
                r.Position = r.From;
            }
            return !r.Bounded;
        }

        /// <summary>Slides the body from the origin, squeezes it if it is wedged, and lands it.</summary>
        void Move(Vec asked, Report r)
        {
            if (asked.IsZero) return;
            heading = Point.Of(asked).Direction();
            long distance = Point.Of(asked).Along(heading);
            Slide(distance, Skin, out Path p);
            if (p.Wedged)
            {
                // A lucky line can graze through a gap that is narrower than the body by less than twice
                // MaxDepth. Without this second try, such a gap would be a one-way door.
                ForgetPath();
                Slide(distance, radius - core - 4 * Epsilon, out p);
                if (p.Wedged || p.OutOfCasts)
                {
                    ForgetPath();
                    Slide(distance, Skin, out p);
                }
            }
            if (p.Untouched)
            {
                r.Position = origin + asked;
                r.Dir = r.Input;
                return;
            }
            r.Touched = AnyTouched();
            r.Bounded |= p.OutOfCasts;
            r.Dir = p.Dir.Times(Point.Of(r.Input).Along(heading).Times(p.Pace)).Rounded();
            Land(ref p, true, r);
            if (r.Position == origin && count > 1 && !r.Bounded) StepOverSeam(distance, r);
        }

        /// <summary>
        /// Follows the body leg by leg, until it rests or has spent what remains of the move, which is measured at the input's
        /// full speed. A collider stops it at depth. Every leg gains ground along the input, so the path cannot turn back.
        /// </summary>
        void Slide(long remaining, long depth, out Path p)
        {
            stopDepth = depth;
            p = new Path { Dir = heading, Pace = Whole };
            for (int casts = 0; casts < MaxCasts; casts++)
            {
                long wanted = remaining.Times(p.Pace);
                Cast(p.Dir, wanted, out Hit hit);
                if (hit.Contact != None) // a surface that the body already touches is in the way
                {
                    if (!Turn(ref p, ref hit)) return;
                    corrector = hit.Contact;
                    continue;
                }
                if (casts == 0 && hit.Travel == wanted)
                {
                    p.Untouched = true;
                    return;
                }
                p.BendLost = !RecordBend(p.At);
                p.At += p.Dir.Times(hit.Travel);
                p.LastDir = p.Dir;
                if (hit.Travel == wanted) return;
                // Each new place begins with the plain input, which may pass where a slide would not.
                Place(p.At);
                remaining -= hit.Travel.Over(p.Pace);
                p.Dir = heading;
                p.Pace = Whole;
                p.Side = 0;
                corrector = None;
            }
            p.OutOfCasts = true;
        }

        /// <summary>
        /// Sends the body along the surface that it hit. It returns false if the body must rest, because that surface faces it
        /// squarely or turns it back toward another.
        /// </summary>
        bool Turn(ref Path p, ref Hit hit)
        {
            long side = hit.Normal.Across(heading);
            if (!hit.Pinched && side != 0 && hit.Normal.Along(heading) < 0 && (p.Side == 0 || (side < 0) == (p.Side < 0)))
            {
                p.Side = side;
                p.Pace = side.Abs();
                p.Dir = side > 0 ? -hit.Normal.Left() : hit.Normal.Left();
                return true;
            }
            // Surfaces that close in at an angle a take at least radius × a²/4 more of the gap before they
            // part, so a squeeze can help only if that is under twice MaxDepth. The sine stands in for a.
            long angle = hit.Pinched ? Min(2 * hit.Facing, Whole) : hit.Facing;
            p.Pace = 0;
            p.Wedged = (hit.Pinched || p.Side != 0) && radius.Times(angle).Times(angle) / 4 < 2 * MaxDepth;
            return false;
        }
    }
}
