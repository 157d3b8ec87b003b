using System.Runtime.CompilerServices;
using static ContactLens.Swept.Numbers;

namespace ContactLens.Swept
{
    /// <summary>A closed rectangle on the ground, in raw units. 32 bits hold twice the range that a body may roam.</summary>
    struct Rect
    {
        public int X0, Z0, X1, Z1;

        /// <summary>Clamps its corners, which never parts two rectangles that overlap.</summary>
        public Rect(long x0, long z0, long x1, long z1)
        {
            X0 = Clamp(x0);
            Z0 = Clamp(z0);
            X1 = Clamp(x1);
            Z1 = Clamp(z1);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        static int Clamp(long a) => (int)Min(Max(a, int.MinValue), int.MaxValue);

        /// <summary>The square that extends reach from p.</summary>
        public static Rect Around(Vec p, long reach) => new Rect(p.X - reach, p.Z - reach, p.X + reach, p.Z + reach);

        /// <summary>The rectangle that extends reach from the way between p and q.</summary>
        public static Rect Around(Vec p, Vec q, long reach) =>
            new Rect(Min(p.X, q.X) - reach, Min(p.Z, q.Z) - reach, Max(p.X, q.X) + reach, Max(p.Z, q.Z) + reach);

        /// <summary>The bounds that Go gives a collider. They cover a box as either solver sees it, and decide what counts toward MaxNearby.</summary>
        public static Rect Bounds(Shape c, Solid s)
        {
            Vec exact = new Point(
                s.Radius + s.Half.Along(new Direction(s.Axis.X.Abs(), s.Axis.Z.Abs())),
                s.Radius + s.Half.Along(new Direction(s.Axis.Z.Abs(), s.Axis.X.Abs()))).Rounded();
            long halfX = c.HalfX.Abs(), halfZ = c.HalfZ.Abs();
            long x = Max(exact.X + 1, c.Right.X.Abs() * halfX / One + c.Forward.X.Abs() * halfZ / One);
            long z = Max(exact.Z + 1, c.Right.Z.Abs() * halfX / One + c.Forward.Z.Abs() * halfZ / One);
            return new Rect(c.Center.X - x, c.Center.Z - z, c.Center.X + x, c.Center.Z + z);
        }

        /// <summary>It takes one branch instead of four, since each of them would be hard to predict.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Overlaps(ref Rect b) => ((long)X1 - b.X0 | (long)b.X1 - X0 | (long)Z1 - b.Z0 | (long)b.Z1 - Z0) >= 0;

        public Rect Union(Rect b) => new Rect(Min(X0, b.X0), Min(Z0, b.Z0), Max(X1, b.X1), Max(Z1, b.Z1));

        /// <summary>The longer side.</summary>
        public long Extent() => Max((long)X1 - X0, (long)Z1 - Z0);
    }

    /// <summary>A collider as the broad phase knows it.</summary>
    struct Entry
    {
        public Rect Bounds;
        public int Index;
    }
}
