using System.Runtime.CompilerServices;

namespace ContactLens.Swept
{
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
