using System;
using ContactLens;

namespace DesyncSample
{
    /// <summary>The game's own numbers: Q32.32, in which 2^32 is one.</summary>
    struct Fix
    {
        public const long Scale = 1L << 32;

        public readonly long Raw;

        public Fix(long raw)
        {
            Raw = raw;
        }

        public static implicit operator Fix(int whole) => new Fix(whole * Scale);

        public static Fix Ratio(int above, int below) => new Fix(above * Scale / below);

        public static Fix operator +(Fix a, Fix b) => new Fix(a.Raw + b.Raw);

        public static Fix operator -(Fix a, Fix b) => new Fix(a.Raw - b.Raw);

        public static Fix operator *(Fix a, Fix b)
        {
            ulong aLow = (ulong)a.Raw & uint.MaxValue, bLow = (ulong)b.Raw & uint.MaxValue;
            return new Fix((a.Raw >> 32) * b.Raw + (long)aLow * (b.Raw >> 32) + (long)(aLow * bLow >> 32));
        }

        /// <summary>For a divisor below 32,768.</summary>
        public static Fix operator /(Fix a, Fix b)
        {
            long quotient = a.Raw / b.Raw, rest = a.Raw % b.Raw;
            for (int half = 0; half < 2; half++, rest %= b.Raw) quotient = (quotient << 16) + (rest <<= 16) / b.Raw;
            return new Fix(quotient);
        }

        public static bool operator <(Fix a, Fix b) => a.Raw < b.Raw;

        public static bool operator >(Fix a, Fix b) => a.Raw > b.Raw;

        public Fix Within(Fix reach) => new Fix(Math.Max(-reach.Raw, Math.Min(Raw, reach.Raw)));

        /// <summary>By Newton's method, from above.</summary>
        public Fix Sqrt()
        {
            if (Raw == 0) return 0;
            for (Fix root = this + 1; ;)
            {
                var next = new Fix((root + this / root).Raw / 2);
                if (!(next < root)) return root;
                root = next;
            }
        }
    }

    /// <summary>A point or a direction on the ground.</summary>
    struct Point
    {
        public readonly Fix X, Z;

        public Point(Fix x, Fix z)
        {
            X = x;
            Z = z;
        }

        /// <summary>As the recorder takes it.</summary>
        public Vec Raw => new Vec(X.Raw, 0, Z.Raw);

        public Fix Square => X * X + Z * Z;

        /// <summary>One long, or zero.</summary>
        public Point Direction => Square > 0 ? this * (1 / Square.Sqrt()) : default(Point);

        public static Point operator +(Point a, Point b) => new Point(a.X + b.X, a.Z + b.Z);

        public static Point operator -(Point a, Point b) => new Point(a.X - b.X, a.Z - b.Z);

        public static Point operator *(Point a, Fix times) => new Point(a.X * times, a.Z * times);
    }
}
