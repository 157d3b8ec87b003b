using System;
using System.Collections.Generic;

namespace ContactLens.Tests
{
    /// <summary>A random crowded room at the scale of a random body, with a geometry in doubles that shares nothing with the solver's.</summary>
    sealed class Room
    {
        /// <summary>0.002, in raw units.</summary>
        public const double Tolerance = 2.048;

        public readonly List<Shape> Shapes = new List<Shape>();
        public readonly long Radius;
        public readonly Mover Mover;

        readonly Vec middle;
        ulong state;

        public Room(int seed)
        {
            state = (ulong)seed;
            Radius = seed % 3 == 0 ? 512 : AnyScale(1, 102400);
            middle = new Vec(Between(-90000000, 90000000), Between(-1024, 1024), Between(-90000000, 90000000));
            for (long count = Between(3, 20); count > 0; count--)
            {
                double yaw = Between(0, 3) * Between(0, 3600) * Math.PI / 1800;
                long cos = (long)Math.Round(1024 * Math.Cos(yaw)), sin = (long)Math.Round(1024 * Math.Sin(yaw));
                Shapes.Add(count % 3 == 0
                    ? Shape.Cylinder(Anywhere(), AnyScale(1, 4 * Radius))
                    : Shape.Box(Anywhere(), Between(1, 8 * Radius), AnyScale(1, 4 * Radius), new Vec(cos, 0, -sin), new Vec(sin, 0, cos)));
            }
            Mover = new Mover(new World(Shapes));
        }

        /// <summary>How deep the body may lie. One too thin for the tolerance is held to less, so that its centre stays outside.</summary>
        public double Allowed => Math.Min(Tolerance, Radius - 0.25) + 1e-4;

        // SplitMix64, since System.Random differs between runtimes.
        public long Between(long low, long high)
        {
            unchecked
            {
                ulong z = state += 0x9E3779B97F4A7C15;
                z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
                z = (z ^ z >> 27) * 0x94D049BB133111EB;
                return low + (long)((z ^ z >> 31) % (ulong)(high - low + 1));
            }
        }

        long AnyScale(long low, long high) => Between(low, Math.Max(low, high >> (int)Between(0, (long)Math.Log(high, 2))));

        public Vec Anywhere() => middle + new Vec(Between(-16 * Radius, 16 * Radius), 0, Between(-16 * Radius, 16 * Radius));

        public static double Length(double x, double z) => Math.Sqrt(x * x + z * z);

        public static double Apart(Vec a, Vec b) => Length(a.X - b.X, a.Z - b.Z);

        /// <summary>The body's deepest overlap at a place, and negative if it is clear of everything.</summary>
        public double Depth(double x, double z)
        {
            double nearest = double.MaxValue;
            foreach (Shape s in Shapes) nearest = Math.Min(nearest, Distance(s, x, z));
            return Radius - nearest;
        }

        /// <summary>The deepest overlap on a straight way. The distance to a convex shape has one minimum along a line, which thirds close in on.</summary>
        public double DeepestBetween(Vec from, Vec to)
        {
            double nearest = double.MaxValue;
            foreach (Shape s in Shapes)
            {
                Func<double, double> at = t => Distance(s, from.X + t * (to.X - from.X), from.Z + t * (to.Z - from.Z));
                double low = 0, high = 1;
                for (int i = 0; i < 60; i++)
                {
                    double third = (high - low) / 3;
                    if (at(low + third) < at(high - third)) high -= third;
                    else low += third;
                }
                nearest = Math.Min(nearest, at(low));
            }
            return Radius - nearest;
        }

        /// <summary>Negative inside.</summary>
        public static double Distance(Shape s, double x, double z)
        {
            x -= s.Center.X;
            z -= s.Center.Z;
            if (s.IsCylinder) return Length(x, z) - s.Radius;
            double size = Length(s.Right.X, s.Right.Z);
            double along = Math.Abs(x * s.Right.X + z * s.Right.Z) / size - s.HalfX, across = Math.Abs(z * s.Right.X - x * s.Right.Z) / size - s.HalfZ;
            return Length(Math.Max(along, 0), Math.Max(across, 0)) + Math.Min(Math.Max(along, across), 0);
        }
    }
}
