using static ContactLens.Swept.Tolerances;
using static ContactLens.Swept.Numbers;

namespace ContactLens.Swept
{
    sealed partial class Sweep
    {
        // Snap's room for the corners of a grid square, and the body's depth at each.
        readonly Point[] corners = new Point[4];
        readonly long[] depths = new long[4];

        /// <summary>
        /// Ends the move at a point of the grid near the end of the path. In a slot so tight that there is none, the body falls
        /// back along its last leg, and failing that it stays where it began.
        /// </summary>
        void Land(ref Path path, bool endsTick, Report r)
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
