using System.Runtime.CompilerServices;
using static ContactLens.Swept.Numbers;

namespace ContactLens.Swept
{
    /// <summary>
    /// The swept solver's numbers. All of this namespace is the twin of physics/ in Go, file by file.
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
        public Wide Square() => Wide.Product(X, X).Plus(Wide.Product(Z, Z));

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

    /// <summary>
    /// An unsigned integer of 128 bits, which holds the product of two lengths. The arithmetic is exact until the one
    /// rounding that each method states. It works in halves of 32 bits, since netstandard2.0 has nothing wider than 64.
    /// </summary>
    struct Wide
    {
        const ulong LowHalf = 0xFFFFFFFF;
        const int SeedBits = 10;

        // Seeds[i] is 256 × √(i + 1), rounded up. Starting from it halves the divisions in a root.
        static readonly ushort[] Seeds = MakeSeeds();

        ulong hi, lo;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long Abs(long a) => (a ^ a >> 63) - (a >> 63);

        /// <summary>a, negated if sign is negative.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long Signed(long a, long sign) => (a ^ sign >> 63) - (sign >> 63);

        /// <summary>The high word of a × b.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        static ulong High(ulong a, ulong b)
        {
            ulong a0 = a & LowHalf, a1 = a >> 32, b0 = b & LowHalf, b1 = b >> 32;
            ulong middle = a1 * b0 + (a0 * b0 >> 32);
            return a1 * b1 + (middle >> 32) + ((middle & LowHalf) + a0 * b1 >> 32);
        }

        /// <summary>The magnitude of a × b.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Wide Product(long a, long b)
        {
            ulong x = (ulong)Abs(a), y = (ulong)Abs(b);
            return new Wide { hi = High(x, y), lo = unchecked(x * y) };
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Wide Plus(Wide b)
        {
            ulong sum = unchecked(lo + b.lo);
            return new Wide { hi = hi + b.hi + (sum < lo ? 1UL : 0UL), lo = sum };
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Less(Wide b) => hi < b.hi || hi == b.hi && lo < b.lo;

        /// <summary>a × share ÷ 2^60, rounded toward zero. The share is less than 2^61 in magnitude.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long Scale(long a, long share)
        {
            // The two shifts add up to 4 bits, which leaves the quotient in the high word.
            return Signed((long)High((ulong)Abs(a) << 1, (ulong)Abs(share) << 63 - Numbers.RatioBits), a ^ share);
        }

        /// <summary>a × b ÷ c, rounded toward zero. The result must fit.</summary>
        public static long MulDiv(long a, long b, long c) => Signed((long)Product(a, b).Over((ulong)Abs(c)), a ^ b ^ c);

        /// <summary>The square root, rounded down, of a number below 2^124.</summary>
        public long Root()
        {
            int size = hi != 0 ? 64 + BitLength(hi) : BitLength(lo);
            // Newton's method falls toward the root from any guess above it, and never passes it.
            int shift = size < SeedBits ? 0 : (size - SeedBits + 1) & ~1;
            // C# takes the count of a shift modulo 64, so each range needs a case of its own.
            ulong top = shift == 0 ? lo : shift < 64 ? lo >> shift | hi << 64 - shift : hi >> shift - 64;
            ulong guess = ((ulong)Seeds[(int)top] << 50 >> 58 - shift / 2) + 1;
            while (Less(Product((long)guess, (long)guess))) guess = (guess + Over(guess)) / 2;
            return (long)guess;
        }

        /// <summary>The number of bits that a needs: 0 for 0.</summary>
        public static int BitLength(ulong a)
        {
            int length = 0;
            if (a >> 32 != 0) { a >>= 32; length += 32; }
            if (a >> 16 != 0) { a >>= 16; length += 16; }
            if (a >> 8 != 0) { a >>= 8; length += 8; }
            if (a >> 4 != 0) { a >>= 4; length += 4; }
            if (a >> 2 != 0) { a >>= 2; length += 2; }
            return length + (a >= 2 ? 2 : (int)a);
        }

        /// <summary>The quotient, rounded down, which must fit 64 bits. It is long division with two digits of 32 bits.</summary>
        ulong Over(ulong divisor)
        {
            if (hi == 0) return lo / divisor;
            int shift = 64 - BitLength(divisor);
            divisor <<= shift;
            ulong top = shift == 0 ? hi : hi << shift | lo >> 64 - shift, rest = lo << shift;
            ulong first = Digit(top, rest >> 32, divisor);
            return first << 32 | Digit(unchecked((top << 32 | rest >> 32) - first * divisor), rest & LowHalf, divisor);
        }

        /// <summary>(top × 2^32 + next) ÷ divisor. The divisor has its highest bit set, so the first guess is at most 2 too large.</summary>
        static ulong Digit(ulong top, ulong next, ulong divisor)
        {
            ulong high = divisor >> 32, digit = top / high, rest = top - digit * high;
            while (rest <= LowHalf && (digit > LowHalf || digit * (divisor & LowHalf) > (rest << 32 | next)))
            {
                digit--;
                rest += high;
            }
            return digit;
        }

        static ushort[] MakeSeeds()
        {
            var table = new ushort[1 << SeedBits];
            for (int i = 0, root = 0; i < table.Length; i++)
            {
                while (root * root < i + 1 << 16) root++;
                table[i] = (ushort)root;
            }
            return table;
        }
    }
}
