using System.Runtime.CompilerServices;
using static ContactLens.Swept.Numbers;
using static ContactLens.Swept.Tolerances;

namespace ContactLens.Swept
{
    /// <summary>
    /// A collider as the swept solver sees it: all that lies within Radius of a rectangle. A box has no radius and a cylinder
    /// no rectangle, so one piece of geometry serves both. Adding the body's radius makes the body a point.
    /// </summary>
    sealed class Solid
    {
        public long X, Z;      // the centre, raw
        public Direction Axis; // the direction of Half.X
        public Point Half;     // half the sides of the rectangle
        public long Radius;

        /// <summary>Takes the form of a shape. Only a unit's solid does so more than once.</summary>
        public void Become(Shape c)
        {
            X = c.Center.X;
            Z = c.Center.Z;
            Radius = LengthOf(c.Radius.Abs());
            Half = new Point(LengthOf(c.HalfX.Abs()), LengthOf(c.HalfZ.Abs()));
            // Only the direction of this matters, so its unit does not. A cylinder's is zero, which gives +x.
            var right = new Point(c.Right.X, c.Right.Z);
            if (right.IsZero) right = new Point(c.Forward.Z, -c.Forward.X);
            Axis = right.Direction();
        }

        /// <summary>The centre as seen from origin.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Point Center(Vec origin) => new Point(LengthOf(X - origin.X), LengthOf(Z - origin.Z));

        /// <summary>Whether its axes are the level's. Turning by them is exact, and can be skipped.</summary>
        bool Unturned
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get { return Axis.Z == 0 && Axis.X > 0; }
        }

        /// <summary>Turns an offset from the level's axes to the solid's, within 2 fine units on each.</summary>
        public Point Local(Point v) => Unturned ? v : new Point(v.Along(Axis), v.Across(Axis));

        public Direction LocalDir(Direction d) => Unturned ? d : new Direction(d.Along(Axis), d.Across(Axis));

        /// <summary>Turns an offset back to the level's axes.</summary>
        public Point Global(Point v) => Unturned ? v : Axis.Times(v.X) + Axis.Left().Times(v.Z);

        /// <summary>Turns a direction back to the level's axes.</summary>
        public Direction GlobalDir(Direction d) =>
            Unturned ? d : new Direction(d.X.Times(Axis.X) - d.Z.Times(Axis.Z), d.X.Times(Axis.Z) + d.Z.Times(Axis.X));

        /// <summary>p, which is counted from origin, in the solid's own frame.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Point Locate(Vec origin, Point p) => Local(p - Center(origin));

        /// <summary>The way from the nearest point of the rectangle to the local point p.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Point Outward(Point p) => new Point(p.X - Min(Max(p.X, -Half.X), Half.X), p.Z - Min(Max(p.Z, -Half.Z), Half.Z));

        /// <summary>How far a body at the local point p overlaps the solid, or 0. Inside the rectangle it stops growing.</summary>
        public long Depth(Point p, long radius)
        {
            Point outward = Outward(p);
            long reach = radius + Radius;
            if (outward.X == 0 || outward.Z == 0) return Max(reach - outward.Span(), 0);
            return outward.Shorter(reach) ? reach - outward.Length() : 0;
        }

        /// <summary>
        /// Whether a body that went on for ever from the local point p, in the local direction dir, would come to overlap the
        /// solid. That takes a line which passes close enough, and a distance that is falling.
        /// </summary>
        public bool AimsAt(Point p, Direction dir, long radius) =>
            Outward(p).Along(dir) < 0 && p.Across(dir).Abs() < Half.X.Times(dir.Z.Abs()) + Half.Z.Times(dir.X.Abs()) + Radius + radius;

        /// <summary>How far such a body goes before it touches the solid, or limit if that is less. It must begin clear of the solid.</summary>
        public long Travel(Point p, Direction dir, long radius, long limit)
        {
            // By symmetry the body is in the first quadrant, from where it can meet two sides and three corners.
            dir = new Direction(dir.X.FlippedBy(p.X), dir.Z.FlippedBy(p.Z));
            p = new Point(p.X.Abs(), p.Z.Abs());
            long reach = radius + Radius;
            if (Half.IsZero) return ToCircle(p, dir, reach, limit);
            if (ToSide(p.X - Half.X - reach, -dir.X, limit, out long t) && (p.Z + t.Times(dir.Z)).Abs() <= Half.Z) return t;
            if (ToSide(p.Z - Half.Z - reach, -dir.Z, limit, out t) && (p.X + t.Times(dir.X)).Abs() <= Half.X) return t;
            limit = ToCircle(p - Half, dir, reach, limit);
            limit = ToCircle(p - new Point(-Half.X, Half.Z), dir, reach, limit);
            return ToCircle(p - new Point(Half.X, -Half.Z), dir, reach, limit);
        }

        /// <summary>The travel that closes a gap, if it is within limit. Rate is the share of the travel that goes toward the side.</summary>
        public static bool ToSide(long gap, long rate, long limit, out long travel)
        {
            bool closes = gap >= 0 && gap < limit.Times(rate);
            travel = closes ? gap.Over(rate) : 0;
            return closes;
        }

        /// <summary>The travel from p to a circle about zero, or limit if that is less.</summary>
        static long ToCircle(Point p, Direction dir, long radius, long limit)
        {
            long ahead = -p.Along(dir);
            if (ahead <= 0 || ahead - radius >= limit) return limit;
            long aside = p.Across(dir).Abs();
            if (aside >= radius) return limit;
            return Min(Max(ahead - HalfChord(radius, aside), 0), limit);
        }

        /// <summary>
        /// The distance from the solid to p, which is counted from origin, and the direction. It is positive unless p is inside.
        /// The solid counts as smaller by Epsilon, so that a point of its outline has a way out.
        /// </summary>
        public long Exit(Vec origin, Point p, out Direction normal)
        {
            Point local = Locate(origin, p);
            long x = Max(Half.X - Epsilon, 0), z = Max(Half.Z - Epsilon, 0);
            var outward = new Point(local.X - Min(Max(local.X, -x), x), local.Z - Min(Max(local.Z, -z), z));
            normal = GlobalDir(outward.Direction());
            return outward.Length() - Max(Radius - Epsilon, 0);
        }

        /// <summary>
        /// A point of this rectangle's outline, and the point of the other's that is nearest to it, counted from origin. It tries
        /// the corners, and the places where an edge crosses the line of one of the other's sides. So this call or the converse
        /// finds the nearest two points of the rectangles.
        /// </summary>
        public void NearestTo(Solid other, Vec origin, out Point own, out Point others)
        {
            Point[] corners = { Half, new Point(-Half.X, Half.Z), -Half, new Point(Half.X, -Half.Z) };
            for (int i = 0; i < 4; i++) corners[i] = other.Locate(origin, Center(origin) + Global(corners[i]));
            Point best = corners[0], half = other.Half;
            for (int i = 0; i < 4; i++)
            {
                Point p = corners[i], q = corners[(i + 1) % 4];
                other.KeepNearer(p, ref best);
                other.KeepCrossing(p, q, p.X - half.X, q.X - half.X, ref best);
                other.KeepCrossing(p, q, p.X + half.X, q.X + half.X, ref best);
                other.KeepCrossing(p, q, p.Z - half.Z, q.Z - half.Z, ref best);
                other.KeepCrossing(p, q, p.Z + half.Z, q.Z + half.Z, ref best);
            }
            own = other.Center(origin) + other.Global(best);
            others = other.Center(origin) + other.Global(best - other.Outward(best));
        }

        void KeepNearer(Point p, ref Point best)
        {
            if (Outward(p).Square().Less(Outward(best).Square())) best = p;
        }

        /// <summary>Tries the point at which the edge from p to q crosses a line, given how far past that line each end is.</summary>
        void KeepCrossing(Point p, Point q, long pastP, long pastQ, ref Point best)
        {
            if ((pastP < 0) == (pastQ < 0)) return;
            long share = pastP.ShareOf(pastP - pastQ);
            KeepNearer(p + new Point((q.X - p.X).Times(share), (q.Z - p.Z).Times(share)), ref best);
        }
    }
}
