using System;
using System.Globalization;

namespace ContactLens
{
    /// <summary>A vector of raw values, in which 1024 is one unit. The ground is the x-z plane, and y is height.</summary>
    public struct Vec : IEquatable<Vec>
    {
        public long X, Y, Z;

        public Vec(long x, long y, long z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public bool IsZero => (X | Y | Z) == 0;

        public static Vec operator +(Vec u, Vec v) => new Vec(u.X + v.X, u.Y + v.Y, u.Z + v.Z);

        public static Vec operator -(Vec u, Vec v) => new Vec(u.X - v.X, u.Y - v.Y, u.Z - v.Z);

        public static bool operator ==(Vec u, Vec v) => u.X == v.X && u.Y == v.Y && u.Z == v.Z;

        public static bool operator !=(Vec u, Vec v) => !(u == v);

        public bool Equals(Vec other) => this == other;

        public override bool Equals(object other) => other is Vec && this == (Vec)other;

        public override int GetHashCode() => unchecked((X * 1000003 + Y) * 1000003 + Z).GetHashCode();

        /// <summary>The raw values as a log spells them: [x,y,z].</summary>
        public override string ToString() => string.Format(CultureInfo.InvariantCulture, "[{0},{1},{2}]", X, Y, Z);
    }
}
