using static ContactLens.Swept.Numbers;
using static ContactLens.Swept.Tolerances;

namespace ContactLens.Swept
{
    // The path of a body: cast, turn, and snap to the grid.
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

        /// <summary>What a cast found.</summary>
        struct Hit
        {
            public long Travel; // how far the body can go

            // If the body cannot set out at all, these describe the collider to slide along.
            public int Contact;      // its place in nearby, or None
            public Direction Normal; // from the collider to the body
            public long Depth;       // of the overlap
            public long Facing;      // how squarely it opposes the cast: 1 head on, 0 alongside
            public bool Pinched;     // another opposes the cast just as much, from the other side

            /// <summary>Settles between two equal touches without regard to their order or to left and right.</summary>
            public void BreakTie(Direction normal, Direction dir)
            {
                Pinched |= (Normal.Across(dir) < 0) != (normal.Across(dir) < 0);
                if (normal.X.Abs() > Normal.X.Abs() || normal.X.Abs() == Normal.X.Abs() && normal.Z.Abs() > Normal.Z.Abs())
                {
                    Normal = normal; // the two differ by rounding alone
                }
            }
        }

        /// <summary>
        /// Finds how far the body can go from where it was placed, up to limit, and marks the colliders that do not let it set
        /// out. A collider counts only if the line leads into the body's core. One that would merely be grazed is passed.
        /// </summary>
        void Cast(Direction dir, long limit, out Hit best)
        {
            best = new Hit { Travel = limit, Contact = None };
            for (int i = 0; i < count; i++)
            {
                if (i == corrector) continue; // a tangent cannot lead into its own collider
                Solid c = nearby[i].Solid;
                Point p = nearby[i].Body, outward = c.Outward(p);
                long reach = c.Radius + radius;
                if (outward.Span() >= reach + best.Travel) continue; // too far to matter
                Direction d = c.LocalDir(dir);
                if (!c.AimsAt(p, d, core + Epsilon)) continue;
                if (!outward.Shorter(reach - stopDepth + Epsilon)) // not touched yet
                {
                    best.Travel = c.Travel(p, d, radius - stopDepth, best.Travel);
                    continue;
                }
                Direction normal = outward.Direction();
                long depth = reach - outward.Along(normal);
                if (SmoothCorner(c, ref outward)) normal = outward.Direction();
                long facing = -normal.Along(d);
                if (facing < MinFacing) continue; // the body is sliding along this one already
                normal = c.GlobalDir(normal);
                nearby[i].Touched = true;
                // The deepest comes first. At a seam that is the tile's face, and not its neighbour's corner.
                if (best.Contact == None || depth > best.Depth || depth == best.Depth && facing > best.Facing)
                {
                    best = new Hit { Contact = i, Normal = normal, Depth = depth, Facing = facing };
                }
                else if (depth == best.Depth && facing == best.Facing)
                {
                    best.BreakTie(normal, dir);
                }
            }
        }

        /// <summary>
        /// Turns a touch at the very edge of a box's corner into a touch on the side next to it, and reports whether it did.
        /// Outward is the way from the box to the body, in the box's frame. The change is safe while that side alone keeps the
        /// core clear. An input that is nearly square to the side keeps the true normal, which rolls the body round a corner.
        /// </summary>
        bool SmoothCorner(Solid c, ref Point outward)
        {
            if (c.Radius != 0 || outward.X == 0 || outward.Z == 0 || outward.Span() < core + Epsilon) return false;
            Direction local = c.LocalDir(heading);
            if (outward.Z.Times(local.X).Abs() > 2 * outward.X.Abs()) outward.X = 0;
            else if (outward.X.Times(local.Z).Abs() > 2 * outward.Z.Abs()) outward.Z = 0;
            else return false;
            return true;
        }

        // Snap's room for the corners of a grid square, and the body's depth at each.
        readonly Point[] corners = new Point[4];
        readonly long[] depths = new long[4];

        /// <summary>
        /// Ends the move at a point of the grid near the end of the path. In a slot so tight that there is none, the body falls
        /// back along its last leg, and failing that it stays where it began.
        /// </summary>
        void Finish(ref Path path, bool endsTick, Report r)
        {
            bool ok = Snap(path.At, endsTick, out Point p);
            r.Bounded |= !ok && path.BendLost;
            for (long back = GridStep; !ok && back < (path.At - anchor).Span(); back += back / 2)
            {
                ok = Snap(path.At - path.LastDir.Times(back), endsTick, out p);
            }
            if (!ok) Snap(anchor, endsTick, out p);
            r.Position = origin + p.Rounded();
        }

        /// <summary>
        /// Chooses among the corners of the grid square that holds p: the shallowest, so that rounding never adds up to sinking,
        /// and of those the nearest. It gives zero if none will do. A corner must leave the core clear, and one that ends a
        /// tick must also improve the standing.
        /// </summary>
        bool Snap(Point p, bool endsTick, out Point best)
        {
            // Corners are tried from the origin outward, so that a tie falls the same way in a mirror.
            const long Coarse = ~(GridStep - 1);
            var inner = new Point((p.X.Abs() & Coarse).FlippedBy(p.X), (p.Z.Abs() & Coarse).FlippedBy(p.Z));
            var outer = new Point((p.X.Abs() + GridStep - 1 & Coarse).FlippedBy(p.X), (p.Z.Abs() + GridStep - 1 & Coarse).FlippedBy(p.Z));
            corners[0] = inner;
            corners[1] = new Point(outer.X, inner.Z);
            corners[2] = new Point(inner.X, outer.Z);
            corners[3] = outer;
            depths[0] = depths[1] = depths[2] = depths[3] = 0;
            for (int i = 0; i < count; i++)
            {
                Solid c = nearby[i].Solid;
                Point first = c.Locate(origin, inner);
                if (c.Outward(first).Span() >= c.Radius + radius + 2 * GridStep) continue;
                Point x = c.Local(new Point(outer.X - inner.X, 0)), z = c.Local(new Point(0, outer.Z - inner.Z));
                depths[0] = Max(depths[0], c.Depth(first, radius));
                depths[1] = Max(depths[1], c.Depth(first + x, radius));
                depths[2] = Max(depths[2], c.Depth(first + z, radius));
                depths[3] = Max(depths[3], c.Depth(first + x + z, radius));
            }
            // Depths are compared in whole epsilons, so that rounding seldom tells equal ones apart.
            long bestDepth = 0, bestMiss = 0;
            bool ok = false;
            best = default(Point);
            for (int i = 0; i < corners.Length; i++)
            {
                Point corner = corners[i], d = corner - p;
                long depth = depths[i] / Epsilon, miss = d.X * d.X + d.Z * d.Z; // miss is a square, below 2^49
                if (depths[i] > radius - core - Epsilon || ok && (depth > bestDepth || depth == bestDepth && miss >= bestMiss)) continue;
                if (endsTick && !corner.IsZero && !ImprovesStanding(corner) || core < ThinCore && !InSight(corner)) continue;
                best = corner;
                bestDepth = depth;
                bestMiss = miss;
                ok = true;
            }
            return ok;
        }

        /// <summary>
        /// Whether the body stands better at p than where it began. Standing is progress along the input plus headroom. It
        /// depends on the place and the input alone, so under a held key the body never returns to a place.
        /// </summary>
        bool ImprovesStanding(Point p)
        {
            const long Noise = 16; // more than the rounding in the three terms
            long progress = p.Along(heading);
            return progress > LookAhead + Noise || progress + Headroom(p) - Headroom(default(Point)) > Noise;
        }

        /// <summary>How much farther the core could go along the input, up to LookAhead. It counts for a share of 2^-16 less than progress.</summary>
        long Headroom(Point p)
        {
            long room = Clearance(p, heading, LookAhead);
            return room - (room >> 16);
        }

        /// <summary>Whether the straight way from the anchor to p is clear for the body's core.</summary>
        bool InSight(Point p)
        {
            Point way = p - anchor;
            long distance = way.Length();
            return Clearance(anchor, way.Direction(), distance) == distance;
        }

        /// <summary>How far the body's core can go from a point, up to limit.</summary>
        long Clearance(Point from, Direction dir, long limit)
        {
            for (int i = 0; i < count; i++)
            {
                Solid c = nearby[i].Solid;
                Point p = c.Locate(origin, from);
                if (c.Outward(p).Span() < c.Radius + core + limit) limit = c.Travel(p, c.LocalDir(dir), core - Epsilon, limit);
            }
            return limit;
        }
    }
}
