using System.Runtime.CompilerServices;
using static ContactLens.Swept.Numbers;

namespace ContactLens.Swept
{
    /// <summary>A point or an offset on the ground, as two lengths. Go calls it vec.</summary>
    struct Point
    {
        public long X, Z;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Point(long x, long z)
        {
            X = x;
            Z = z;
        }

        /// <summary>Drops the height, and is otherwise exact.</summary>
        public static Point Of(Vec v) => new Point(LengthOf(v.X), LengthOf(v.Z));

        public bool IsZero => (X | Z) == 0;

        /// <summary>The nearest point of the grid. Adding the sign bit makes a half round away from zero on both sides.</summary>
        public Vec Rounded() => new Vec((X + GridStep / 2 + (X >> 63)) >> FineBits, 0, (Z + GridStep / 2 + (Z >> 63)) >> FineBits);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Point operator +(Point v, Point w) => new Point(v.X + w.X, v.Z + w.Z);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Point operator -(Point v, Point w) => new Point(v.X - w.X, v.Z - w.Z);

        public static Point operator -(Point v) => new Point(-v.X, -v.Z);

        /// <summary>The larger component's magnitude: 0.7 to 1 times the length, at no cost.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public long Span() => Max(X.Abs(), Z.Abs());

        /// <summary>The part in a direction, within 2 fine units.</summary>
        public long Along(Direction d) => X.Times(d.X) + Z.Times(d.Z);

        /// <summary>The part to the left of a direction, within 2 fine units.</summary>
        public long Across(Direction d) => Z.Times(d.X) - X.Times(d.Z);

        /// <summary>Rounded down to a fine unit.</summary>
        public long Length() => X == 0 || Z == 0 ? (X + Z).Abs() : Square().Root();

        /// <summary>Compares exactly, without taking a root.</summary>
        public bool Shorter(long than) => Span() < than && Square().Less(Wide.Product(than, than));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        Wide Square() => Wide.Product(X, X).Plus(Wide.Product(Z, Z));

        /// <summary>Its direction, or +x if it is zero. Each component is within about 2^-59.</summary>
        public Direction Direction()
        {
            if (Z == 0) return new Direction(Whole.FlippedBy(X), 0);
            if (X == 0) return new Direction(0, Whole.FlippedBy(Z));
            // A short vector is scaled up first, or the rounding of its length would show.
            int shift = (int)Max(RatioBits - Wide.BitLength((ulong)Span()), 0);
            var v = new Point(X << shift, Z << shift);
            long size = v.Length();
            return new Direction(v.X.ShareOf(size), v.Z.ShareOf(size));
        }
    }

    /// <summary>A vector on the ground that is 1 long, but for rounding, as two ratios.</summary>
    struct Direction
    {
        public long X, Z;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Direction(long x, long z)
        {
            X = x;
            Z = z;
        }

        public bool IsZero => (X | Z) == 0;

        public bool Is(Direction e) => X == e.X && Z == e.Z;

        public static Direction operator -(Direction d) => new Direction(-d.X, -d.Z);

        /// <summary>Turned a quarter anticlockwise.</summary>
        public Direction Left() => new Direction(-Z, X);

        /// <summary>The offset that goes some distance this way.</summary>
        public Point Times(long distance) => new Point(distance.Times(X), distance.Times(Z));

        /// <summary>The cosine of the angle from e to this.</summary>
        public long Along(Direction e) => X.Times(e.X) + Z.Times(e.Z);

        /// <summary>The sine of that angle, which is positive if this points to the left of e.</summary>
        public long Across(Direction e) => Z.Times(e.X) - X.Times(e.Z);
    }
}
