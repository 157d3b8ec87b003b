namespace ContactLens
{
    /// <summary>Spells integers. The framework's ways to do so allocate, and follow the culture.</summary>
    static class Digits
    {
        /// <summary>The most bytes that one number takes.</summary>
        public const int Longest = 20;

        public static ulong Magnitude(long value) => unchecked((ulong)(value < 0 ? -value : value));

        /// <summary>How many bytes a number takes.</summary>
        public static int Width(long value) => (value < 0 ? 1 : 0) + Count(Magnitude(value));

        /// <summary>Writes a number at an index, and returns the index after it.</summary>
        public static int Put(byte[] bytes, int at, long value)
        {
            if (value == 0) // half of all the numbers in a log
            {
                bytes[at] = (byte)'0';
                return at + 1;
            }
            if (value < 0) bytes[at++] = (byte)'-';
            return Put(bytes, at, Magnitude(value));
        }

        public static int Put(byte[] bytes, int at, ulong value)
        {
            int end = at + Count(value);
            for (int i = end - 1; i >= at; i--)
            {
                // Mono does not turn a division by a constant into a product. This one is exact below 2^32.
                ulong tenth = value <= uint.MaxValue ? value * 0xcccccccd >> 35 : value / 10;
                bytes[i] = (byte)('0' + (value - tenth * 10));
                value = tenth;
            }
            return end;
        }

        static int Count(ulong value)
        {
            int count = 1;
            for (ulong power = 10; power <= value && count < Longest; power = unchecked(power * 10)) count++;
            return count;
        }
    }
}
