using static ContactLens.Swept.Numbers;
using static ContactLens.Swept.Tolerances;

namespace ContactLens.Swept
{
    /// <summary>The swept solver's tolerances and bounds. physics/swept.go gives the reason for each, and the two must agree.</summary>
    static class Tolerances
    {
        public const long MaxDepth = 2048 * GridStep / 1000; // the deepest that a body ever lies in a collider: 0.002
        public const long Skin = GridStep / 2;               // the depth at which a collider stops the body
        public const long Epsilon = GridStep >> 10;          // the margin of comparisons that rounding must not decide
        public const long MinCore = GridStep / 4;            // the core of the smallest body
        public const long ThinCore = 6 * GridStep;           // a body with less core has each leg checked
        public const long MinBend = 3 * GridStep;            // a nearer bend is no point of the path
        public const long LookAhead = 3 * GridStep;          // how far the snap looks for a surface
        public const long MinFacing = Whole >> 40;           // the least that a surface must oppose a cast

        public const long AxisError = Whole / 1448;          // the most that rounding turns a box's axis
        public const long LedgeSlack = 3 * GridStep / 2;     // what rounded centres add to a ledge
        public const long MaxLedge = 37 * GridStep;          // the highest ledge: 0.036
        public const long SeamSlack = 4 * GridStep;          // how far apart two tiles may be and still meet
        public const long MinStepper = 16 * GridStep;        // the least radius of a body that steps over seams
        public const int SeamTries = 8;                      // in how many parts a step over a seam grows

        public const int MaxCasts = 64;                      // for one path
        public const int MaxNearby = 4096;                   // colliders within reach of the move
        public const int MaxBurying = 48;                    // colliders that the search for a free place takes into account
    }

    /// <summary>What one tick decided. It is the part of Go's report that a game needs, or that the path depends on.</summary>
    sealed class Report
    {
        public Vec Input, Start, Predicted, Position, Dir;

        /// <summary>Where the move set out from: Start, or the place that the body was lifted to.</summary>
        public Vec From;

        public bool Touched; // Go's report would have a contact
        public bool Freed;   // the body was first lifted out of a collider
        public bool Bounded; // a bound on work was reached

        /// <summary>Clears it for a new tick.</summary>
        public void Begin(Vec input, Vec start, Vec predicted)
        {
            Input = input;
            Start = From = Position = start;
            Predicted = predicted;
            Dir = default(Vec);
            Touched = Freed = Bounded = false;
        }
    }

    /// <summary>
    /// The body and its surroundings during one move. Its points are counted from origin. One is used for move after move.
    /// physics/swept.go gives the method.
    /// </summary>
    sealed partial class Sweep
    {
        const int None = -1;

        // From the end of a path to a corner of the grid square, and the look ahead from there. It is raw.
        const long Snapping = 2 + LookAhead / GridStep;

        /// <summary>A collider within reach of the move.</summary>
        struct Neighbour
        {
            public Solid Solid;
            public bool Touched;
            public Point Body; // the body in this collider's frame, as of the latest call of Place
        }

        readonly Scene scene;
        readonly FreeSearch freeSearch;
        readonly Neighbour[] nearby = new Neighbour[MaxNearby];
        int count; // of nearby

        Vec origin;
        long radius;       // the body's
        long core;         // the radius of the part of the body that never overlaps anything
        Direction heading; // of the input
        long stopDepth;    // the depth at which a collider stops the body
        Point anchor;      // the latest point of the path, on the grid
        int corrector;     // the place in nearby of the collider that the body slides along, or None

        public Sweep(Scene scene)
        {
            this.scene = scene;
            freeSearch = new FreeSearch(scene);
        }

        /// <summary>Prepares a move, with every collider that it could meet however it bends. It fails if they are too many.</summary>
        bool Begin(Vec from, long rawRadius, Vec asked)
        {
            long x = asked.X.Abs(), z = asked.Z.Abs();
            long distance = Max(x, z) + Min(x, z) / 2 + 1; // at least the length of the move, without a root
            return BeginIn(Rect.Around(from, rawRadius + distance + Snapping), from, rawRadius);
        }

        bool BeginIn(Rect area, Vec from, long rawRadius)
        {
            if (!scene.Gather(area)) return false;
            count = scene.Count;
            for (int i = 0; i < count; i++) nearby[i].Solid = scene[i];
            origin = from;
            radius = LengthOf(rawRadius);
            core = Max(radius - MaxDepth, MinCore);
            ForgetPath();
            return true;
        }

        /// <summary>Puts the body at a point. Several casts from there share the work of turning it into each frame.</summary>
        void Place(Point at)
        {
            for (int i = 0; i < count; i++) nearby[i].Body = nearby[i].Solid.Locate(origin, at);
        }

        /// <summary>Whether the body's core overlaps a collider. A cast cannot start from there.</summary>
        bool Buried()
        {
            for (int i = 0; i < count; i++)
            {
                Solid c = nearby[i].Solid;
                if (c.Outward(nearby[i].Body).Shorter(c.Radius + core)) return true;
            }
            return false;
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

        /// <summary>Slides the body from the origin, squeezes it if it is wedged, and snaps it to the grid.</summary>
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
            Finish(ref p, true, r);
            if (r.Position == origin && count > 1 && !r.Bounded) StepOverSeam(distance, r);
        }

        /// <summary>Takes the body straight toward r.Predicted, up to its first touch. It is halved until the colliders in reach fit.</summary>
        /// <remarks>Go has no twin of it, since a log holds only where a skill put the unit.</remarks>
        public void Dash(long rawRadius, Report r)
        {
            if (!Lift(rawRadius, r)) return;
            Vec asked = r.Predicted - r.From;
            for (; !asked.IsZero && !BeginIn(Rect.Around(r.From, r.From + asked, rawRadius + Snapping), r.From, rawRadius); asked = Halved(asked))
            {
                r.Bounded = true;
            }
            if (asked.IsZero) return;
            heading = Point.Of(asked).Direction();
            stopDepth = 0; // it seeks no way on, so it needs no skin
            long distance = Point.Of(asked).Along(heading);
            Cast(heading, distance, out Hit hit);
            if (hit.Travel == distance)
            {
                r.Position = origin + asked;
                return;
            }
            var path = new Path { At = heading.Times(hit.Travel), LastDir = heading };
            Finish(ref path, false, r);
        }

        bool AnyTouched()
        {
            for (int i = 0; i < count; i++)
            {
                if (nearby[i].Touched) return true;
            }
            return false;
        }

        /// <summary>
        /// Moves the anchor to a point at which a leg begins. It fails if a thin body has no safe way to it on the grid; a later
        /// point may still be in sight of the anchor.
        /// </summary>
        bool RecordBend(Point at)
        {
            if (core < ThinCore)
            {
                if (!Snap(at, false, out Point p)) return false;
                anchor = p;
            }
            else if ((at - anchor).Span() >= MinBend)
            {
                anchor = Point.Of(at.Rounded());
            }
            return true;
        }

        /// <summary>Puts the body back at the origin, with nothing touched.</summary>
        void ForgetPath()
        {
            anchor = default(Point);
            corrector = None;
            for (int i = 0; i < count; i++) nearby[i].Touched = false;
            Place(default(Point));
        }

        /// <summary>Completes the report of a tick, once its path is known.</summary>
        static void Summarize(Report r)
        {
            if (!r.Touched && !r.Bounded) r.Dir = r.Input;
            else if (r.Position == r.From) r.Dir = default(Vec);
        }
    }
}
