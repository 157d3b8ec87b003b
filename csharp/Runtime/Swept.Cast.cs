using static ContactLens.Swept.Tolerances;

namespace ContactLens.Swept
{
    sealed partial class Sweep
    {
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
    }
}
