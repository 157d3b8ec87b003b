using System;
using System.Collections.Generic;
using System.Globalization;
using ContactLens.Swept;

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

    /// <summary>A box or a cylinder, in raw values: a collider of the level, or the shape of a hit test.</summary>
    public struct Shape
    {
        internal readonly bool IsCylinder;
        internal readonly Vec Center;
        internal readonly long Radius;
        internal readonly long HalfX, HalfZ;
        internal readonly Vec Right, Forward;

        Shape(bool isCylinder, Vec center, long radius, long halfX, long halfZ, Vec right, Vec forward)
        {
            IsCylinder = isCylinder;
            Center = center;
            Radius = radius;
            HalfX = halfX;
            HalfZ = halfZ;
            Right = right;
            Forward = forward;
        }

        /// <summary>A box with half sizes along two axes. The axes are used as given, and should be about 1024 long.</summary>
        public static Shape Box(Vec center, long halfX, long halfZ, Vec right, Vec forward) =>
            new Shape(false, center, 0, halfX, halfZ, right, forward);

        /// <summary>An upright cylinder.</summary>
        public static Shape Cylinder(Vec center, long radius) =>
            new Shape(true, center, radius, 0, 0, default(Vec), default(Vec));
    }

    /// <summary>The fixed colliders of a level. It never changes, so any number of movers and threads may share one.</summary>
    public sealed class World
    {
        const long Farthest = 100000 * Numbers.One;

        internal readonly Solid[] Solids;
        internal readonly Entry[] Entries;
        internal readonly BroadPhase Broad;

        /// <summary>Builds a world from a copy of the shapes.</summary>
        /// <exception cref="ArgumentOutOfRangeException">A coordinate or a size is beyond 100,000 units, where the arithmetic could overflow.</exception>
        public World(IList<Shape> shapes)
        {
            if (shapes == null) throw new ArgumentNullException(nameof(shapes));
            Solids = new Solid[shapes.Count];
            Entries = new Entry[shapes.Count];
            for (int i = 0; i < Entries.Length; i++)
            {
                Shape shape = shapes[i];
                if (!IsWithin(shape.Center, Farthest) || !IsWithin(shape.Right, Farthest) || !IsWithin(shape.Forward, Farthest) ||
                    !IsWithin(shape.HalfX, Farthest) || !IsWithin(shape.HalfZ, Farthest) || !IsWithin(shape.Radius, Farthest))
                {
                    throw new ArgumentOutOfRangeException(nameof(shapes), "Shape " + i + " has a coordinate or a size beyond 100,000 units.");
                }
                Solids[i] = new Solid();
                Solids[i].Become(shape);
                Entries[i] = new Entry { Bounds = Rect.Bounds(shape, Solids[i]), Index = i };
            }
            Broad = new BroadPhase(Entries);
        }

        internal static bool IsWithin(long a, long limit) => a >= -limit && a <= limit;

        /// <summary>Height plays no part in a swept tick, so it may be anything.</summary>
        internal static bool IsWithin(Vec v, long limit) => IsWithin(v.X, limit) && IsWithin(v.Z, limit);
    }
}
