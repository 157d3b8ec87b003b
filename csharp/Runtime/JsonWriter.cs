using System.Runtime.CompilerServices;

namespace ContactLens
{
    /// <summary>Spells JSON as UTF-8 into a buffer, which goes to the file when it is flushed or full.</summary>
    sealed class JsonWriter
    {
        const int BufferBytes = 256 * 1024;
        const string HexDigits = "0123456789abcdef";

        readonly LogFile file;
        readonly byte[] buffer = new byte[BufferBytes];
        int length;

        public JsonWriter(LogFile file)
        {
            this.file = file;
        }

        /// <summary>How many bytes have gone to the file.</summary>
        public long Flushed { get; private set; }

        public void Flush()
        {
            Flushed += length;
            if (length > 0) file.Write(buffer, length);
            length = 0;
        }

        /// <summary>A short piece of ASCII, as it stands.</summary>
        public JsonWriter Raw(string ascii)
        {
            MakeRoom(ascii.Length);
            byte[] bytes = buffer;
            int at = length;
            for (int i = 0; i < ascii.Length; i++) bytes[at + i] = (byte)ascii[i];
            length = at + ascii.Length;
            return this;
        }

        public JsonWriter Bool(bool value) => Raw(value ? "true" : "false");

        public JsonWriter Number(long value)
        {
            MakeRoom(Digits.Longest);
            length = Digits.Put(buffer, length, value);
            return this;
        }

        public JsonWriter Number(ulong value)
        {
            MakeRoom(Digits.Longest);
            length = Digits.Put(buffer, length, value);
            return this;
        }

        /// <summary>Three numbers, from an index on.</summary>
        public JsonWriter Vector(long[] numbers, int index)
        {
            MakeRoom(3 * Digits.Longest + 4);
            byte[] bytes = buffer;
            int at = length;
            bytes[at] = (byte)'[';
            at = Digits.Put(bytes, at + 1, numbers[index]);
            bytes[at] = (byte)',';
            at = Digits.Put(bytes, at + 1, numbers[index + 1]);
            bytes[at] = (byte)',';
            at = Digits.Put(bytes, at + 1, numbers[index + 2]);
            bytes[at] = (byte)']';
            length = at + 1;
            return this;
        }

        /// <summary>The exact decimal of raw ÷ 2^fractionBits, which has at most that many places.</summary>
        public JsonWriter Decimal(long raw, int fractionBits = 10)
        {
            ulong magnitude = Digits.Magnitude(raw), mask = (1UL << fractionBits) - 1, fraction = magnitude & mask;
            if (raw < 0) Byte('-');
            Number(magnitude >> fractionBits);
            if (fraction != 0) Byte('.');
            for (; fraction != 0; fraction &= mask)
            {
                fraction *= 10;
                Byte('0' + (int)(fraction >> fractionBits));
            }
            return this;
        }

        /// <summary>The name of a unit, a team, a test, a skill, an event or a state key.</summary>
        public JsonWriter Name(string name) => Text(name, LogLimits.NameBytes);

        /// <summary>
        /// Any text, in quotes. Text of more than <paramref name="maxBytes"/>, or with half a surrogate pair, is cut there and ends
        /// in a hash of the whole, so that different texts stay different.
        /// </summary>
        public JsonWriter Text(string text, int maxBytes)
        {
            int plain = 0;
            MakeRoom(maxBytes + 2);
            byte[] bytes = buffer;
            for (int at = length + 1; plain < text.Length && plain < maxBytes; plain++)
            {
                char c = text[plain];
                if (c < ' ' || c > '~' || c == '"' || c == '\\') break;
                bytes[at + plain] = (byte)c;
            }
            if (plain == text.Length)
            {
                bytes[length] = bytes[length + plain + 1] = (byte)'"';
                length += plain + 2;
                return this;
            }
            if (Fitting(text, maxBytes) == text.Length) return Label(text);
            return Byte('"').Chars(text, 0, Fitting(text, maxBytes - 1 - Digits.Longest)).Byte('~').Number(Hash.Of(text)).Byte('"');
        }

        /// <summary>Text that is only shown, in quotes.</summary>
        public JsonWriter Label(string text) => Byte('"').Chars(text, 0, text.Length).Byte('"');

        /// <summary>A place in the code, in quotes and without the folder, which may be that of any system.</summary>
        public JsonWriter Place(string path, int line)
        {
            int from = path.Length;
            while (from > 0 && path[from - 1] != '/' && path[from - 1] != '\\') from--;
            return Byte('"').Chars(path, from, path.Length).Byte(':').Number(line).Byte('"');
        }

        // Half a surrogate pair, which UTF-8 cannot hold, becomes U+FFFD.
        JsonWriter Chars(string text, int from, int end)
        {
            for (int i = from; i < end; i++)
            {
                char c = text[i];
                if (c == '"' || c == '\\') Byte('\\').Byte(c);
                else if (c >= ' ' && c <= '~') Byte(c);
                else if (c < 0xa0 || c == 0x2028 || c == 0x2029) Escape(c); // controls, and what some editors take for a line's end
                else if (char.IsSurrogatePair(text, i)) Utf8(char.ConvertToUtf32(c, text[++i]));
                else Utf8(char.IsSurrogate(c) ? 0xfffd : c);
            }
            return this;
        }

        // How many of the text's chars fit in that many bytes of UTF-8.
        static int Fitting(string text, int bytes)
        {
            int count = 0;
            while (count < text.Length)
            {
                bool isPair = char.IsSurrogatePair(text, count);
                bytes -= isPair ? 4 : text[count] < 0x80 ? 1 : text[count] < 0x800 ? 2 : 3;
                if (bytes < 0 || !isPair && char.IsSurrogate(text[count])) break;
                count += isPair ? 2 : 1;
            }
            return count;
        }

        void Escape(char c)
        {
            Raw("\\u");
            for (int shift = 12; shift >= 0; shift -= 4) Byte(HexDigits[(c >> shift) & 15]);
        }

        void Utf8(int code)
        {
            if (code < 0x800) Byte(0xc0 | code >> 6);
            else if (code < 0x10000) Byte(0xe0 | code >> 12).Byte(0x80 | code >> 6 & 63);
            else Byte(0xf0 | code >> 18).Byte(0x80 | code >> 12 & 63).Byte(0x80 | code >> 6 & 63);
            Byte(0x80 | code & 63);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        JsonWriter Byte(int value)
        {
            MakeRoom(1);
            buffer[length++] = (byte)value;
            return this;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        void MakeRoom(int count)
        {
            if (length + count > buffer.Length) Flush();
        }
    }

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
            // Mono does not turn a division by a constant into a product. So one division splits off nine digits, and a
            // product that is exact below 2^32 does the rest.
            int end;
            if (value > uint.MaxValue)
            {
                ulong billions = value / 1000000000;
                at = Put(bytes, at, billions);
                end = at + 9;
                value -= billions * 1000000000;
            }
            else
            {
                end = at + Count(value);
            }
            for (int i = end - 1; i >= at; i--)
            {
                ulong tenth = value * 0xcccccccd >> 35;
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
