using System.Runtime.CompilerServices;

namespace ContactLens.Swept
{
    /// <summary>
    /// The swept solver's numbers. Each Swept.NAME.cs is the twin of name.go in physics/.
    /// <para>A length is a raw value with 24 more fraction bits, so 2^-34 of a level's unit. A ratio has no unit and 60 fraction
    /// bits, and lies between -2 and 2. Go has a type for each. Here both are long, since Mono is slow with small structs.</para>
    /// <para>The solver counts from the place where the move began, so that a shifted level gives the same numbers. Every
    /// product and quotient rounds toward zero, so that a mirrored level gives mirrored ones.</para>
    /// </summary>
    static class Numbers
    {
        public const int FineBits = 24, RatioBits = 60;

        /// <summary>The raw value of 1.</summary>
        public const long One = 1024;

        /// <summary>The length between the points that positions lie on: 1/1024 of a level's unit.</summary>
        public const long GridStep = 1L << FineBits;

        /// <summary>The ratio 1.</summary>
        public const long Whole = 1L << RatioBits;

        /// <summary>The length of a raw value, exactly.</summary>
        public static long LengthOf(long raw) => raw << FineBits;

        /// <summary>The raw value of a length, without what it cannot hold.</summary>
        public static long Truncated(this long a) => a / GridStep;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long Abs(this long a) => Wide.Abs(a);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long Min(long a, long b) => a < b ? a : b;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long Max(long a, long b) => a > b ? a : b;

        /// <summary>a, negated if sign is negative.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long FlippedBy(this long a, long sign) => Wide.Signed(a, sign);

        /// <summary>A length or a ratio times a ratio, short by less than its last bit.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long Times(this long a, long ratio) => Wide.Scale(a, ratio);

        /// <summary>A length divided by a ratio, short by less than one fine unit. The result must fit.</summary>
        public static long Over(this long a, long ratio) => Wide.MulDiv(a, Whole, ratio);

        /// <summary>The ratio of two lengths, which must lie between -2 and 2.</summary>
        public static long ShareOf(this long a, long b) => Wide.MulDiv(a, Whole, b);

        /// <summary>Half the chord that lies some distance, at most the radius, from the centre of a circle. It is rounded down.</summary>
        public static long HalfChord(long radius, long distance) => Wide.Product(radius - distance, radius + distance).Root();
    }
}
