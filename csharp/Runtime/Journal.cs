using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace ContactLens
{
    /// <summary>
    /// Lines, packed into pages that are used again and again. A position is a count of bytes, in which every page counts as full.
    /// A number takes one byte for each seven bits, and a text is one byte, its index in the page's table.
    /// </summary>
    sealed class Journal
    {
        const int PageBits = 14, PageBytes = 1 << PageBits, PageTexts = 256, UsualPages = 48;
        const int LongestNumber = 10, LongestHead = 16;

        sealed class Page
        {
            public readonly byte[] Bytes = new byte[PageBytes];
            public readonly string[] Texts = new string[PageTexts]; // the first is null
            public int Length, TextCount;
        }

        readonly List<Page> pages = new List<Page>(UsualPages);
        readonly Stack<Page> spare = new Stack<Page>(UsualPages);
        long firstPage;
        Page page; // the last

        // Where in the page's table a text with such a hash was last put. It may be out of date.
        readonly byte[] guesses = new byte[4096];

        public Journal()
        {
            while (spare.Count < UsualPages) spare.Push(new Page());
            TurnPage();
        }

        /// <summary>The position after the last line.</summary>
        public long End => (firstPage + pages.Count - 1 << PageBits) + page.Length;

        /// <summary>Adds a line, and returns a hash of all of it but its place in the code.</summary>
        public ulong Append(Line line)
        {
            // A list is packed into fewer bytes than it is spelt in.
            int count = line.Count, texts = line.Texts.Count, most = LongestHead + texts + Math.Min(count * LongestNumber, LogLimits.ValueBytes);
            if (page.Length + most >= PageBytes || page.TextCount + 3 + texts > PageTexts) TurnPage();
            byte[] bytes = page.Bytes;
            int at = page.Length;

            ulong unit = Hash.Of(line.Unit), name = Hash.Of(line.Name);
            ulong hash = Hash.Mix(Hash.Mix(Hash.Mix(0, (ulong)line.Parts << 32 | (uint)count << 3 | (uint)line.Kind), unit), name);
            bytes[at] = IndexOf(line.Unit, unit);
            bytes[at + 1] = IndexOf(line.Name, name);
            bytes[at + 2] = line.File == null ? (byte)0 : IndexOf(line.File, Hash.Of(line.File, Math.Max(0, line.File.Length - 8)));
            bytes[at + 3] = (byte)texts;
            at = Put(bytes, at + 4, (uint)count << 3 | (uint)line.Kind);
            at = Put(bytes, at, (uint)line.Parts);
            if (line.File != null) at = Put(bytes, at, unchecked((uint)line.Row));

            long[] numbers = line.Numbers;
            for (int i = 0; i < count; i++)
            {
                long number = numbers[i];
                ulong signLast = unchecked((ulong)(number << 1 ^ number >> 63));
                hash = Hash.Mix(hash, signLast);
                at = Put(bytes, at, signLast);
            }
            for (int i = 0; i < texts; i++)
            {
                ulong text = Hash.Of(line.Texts[i]);
                hash = Hash.Mix(hash, text);
                bytes[at++] = IndexOf(line.Texts[i], text);
            }
            page.Length = at;
            return hash;
        }

        /// <summary>Fills in the line at a position, and returns the position after it.</summary>
        public long Read(long position, Line line)
        {
            int index = (int)((position >> PageBits) - firstPage), at = (int)(position & PageBytes - 1);
            if (at == pages[index].Length)
            {
                index++;
                at = 0;
            }
            byte[] bytes = pages[index].Bytes;
            string[] table = pages[index].Texts;
            string unit = table[bytes[at]], name = table[bytes[at + 1]], file = table[bytes[at + 2]];
            int texts = bytes[at + 3];
            at += 4;
            int head = (int)Take(bytes, ref at);
            line.Begin((LineKind)(head & 7), unit, name, (Parts)Take(bytes, ref at), file, file == null ? 0 : unchecked((int)Take(bytes, ref at)));
            for (int count = head >> 3; count > 0; count--)
            {
                ulong signLast = Take(bytes, ref at);
                line.Add((long)(signLast >> 1) ^ -(long)(signLast & 1));
            }
            for (; texts > 0; texts--) line.Add(table[bytes[at++]]);
            return (firstPage + index << PageBits) + at;
        }

        public void DropFrom(long position)
        {
            int index = (int)((position >> PageBits) - firstPage);
            Release(index + 1, pages.Count - index - 1);
            page = pages[index];
            page.Length = (int)(position & PageBytes - 1);
        }

        public void DropBefore(long position)
        {
            Release(0, (int)((position >> PageBits) - firstPage));
            firstPage = position >> PageBits;
        }

        void Release(int first, int count)
        {
            for (int i = first; i < first + count; i++)
            {
                Array.Clear(pages[i].Texts, 0, PageTexts);
                spare.Push(pages[i]);
            }
            pages.RemoveRange(first, count);
        }

        void TurnPage()
        {
            page = spare.Count > 0 ? spare.Pop() : new Page();
            page.Length = 0;
            page.TextCount = 1;
            pages.Add(page);
        }

        byte IndexOf(string text, ulong hash)
        {
            if (text == null) return 0;
            ref byte guess = ref guesses[(int)((hash ^ hash >> 32) & 4095)];
            string there = page.Texts[guess];
            if (ReferenceEquals(there, text) || there == text) return guess;
            page.Texts[page.TextCount] = text;
            return guess = (byte)page.TextCount++;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        static int Put(byte[] bytes, int at, ulong value)
        {
            for (; value >= 128; value >>= 7) bytes[at++] = unchecked((byte)(value | 128));
            bytes[at] = (byte)value;
            return at + 1;
        }

        static ulong Take(byte[] bytes, ref int at)
        {
            ulong value = 0;
            for (int shift = 0, next = at; ; shift += 7)
            {
                byte part = bytes[next++];
                value |= (ulong)(part & 127) << shift;
                if (part >= 128) continue;
                at = next;
                return value;
            }
        }
    }

    /// <summary>Hashes that are the same on every machine. The framework's own differ from one process to the next.</summary>
    static class Hash
    {
        /// <summary>FNV-1a of the chars from an index on, and 0 for null.</summary>
        public static ulong Of(string text, int from = 0)
        {
            if (text == null) return 0;
            ulong hash = 14695981039346656037;
            for (int i = from; i < text.Length; i++) hash = unchecked((hash ^ text[i]) * 1099511628211);
            return hash;
        }

        /// <summary>Each step can be undone, so a difference in one value is never lost.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static ulong Mix(ulong hash, ulong value)
        {
            hash = unchecked((hash ^ value) * 0x9e3779b97f4a7c15 + 1);
            return hash ^ hash >> 32;
        }
    }
}
