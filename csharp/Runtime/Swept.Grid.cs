using System;
using System.Collections.Generic;
using static ContactLens.Swept.Numbers;

namespace ContactLens.Swept
{
    /// <summary>A block of cells, ends included.</summary>
    struct Cells
    {
        public long X0, Z0, X1, Z1;

        public long Count => (X1 - X0 + 1) * (Z1 - Z0 + 1);
    }

    /// <summary>
    /// Lists, for each square cell, the colliders that come within a quarter of a cell of it. That margin lets an ordinary tick
    /// read a single list. Cells share a table of buckets, so the memory does not depend on how far apart the colliders lie.
    /// </summary>
    sealed class Grid
    {
        const int MinCellShift = 12; // 4 units: the margin then holds a usual body and its step
        const int EntriesPerCollider = 8, SpareEntries = 1 << 14;

        /// <summary>Bucket b is Entries from Starts[b] up to Starts[b + 1], in rising order of index.</summary>
        public readonly int[] Starts;
        public readonly Entry[] Entries;

        readonly int shift;   // a cell is 2^shift raw wide
        readonly long margin; // raw
        long stride;          // buckets from one row of cells to the next
        long mask;            // the number of buckets, less one

        /// <summary>Takes the entries that fit its memory, and adds them to small. Those that are too large go to large.</summary>
        public Grid(Entry[] all, List<Entry> small, List<Entry> large)
        {
            shift = Math.Max(MinCellShift, Wide.BitLength((ulong)MedianExtent(all)));
            margin = (1L << shift) / 4;

            // Admit colliders in classes by the number of cells that they cover, the smallest first.
            var cost = new long[64];
            foreach (Entry e in all) cost[ClassOf(e)] += Covered(e.Bounds).Count;
            long total = 0, most = (long)all.Length * EntriesPerCollider + SpareEntries;
            int classes = 0;
            for (; classes < cost.Length && total + cost[classes] <= most; classes++) total += cost[classes];
            foreach (Entry e in all) (ClassOf(e) < classes ? small : large).Add(e);
            Size(small, total);

            // Counts are kept two places up, and cursors one place up, where they end as the starts.
            Starts = new int[mask + 3];
            Each(small, (bucket, e) => Starts[bucket + 2]++);
            for (int b = 1; b < Starts.Length; b++) Starts[b] += Starts[b - 1];
            Entries = new Entry[Starts[Starts.Length - 1]];
            Each(small, (bucket, e) => Entries[Starts[bucket + 1]++] = e);
        }

        int ClassOf(Entry e) => Wide.BitLength((ulong)Covered(e.Bounds).Count);

        static long MedianExtent(Entry[] all)
        {
            var extents = new List<long>();
            for (int i = 0; i < all.Length; i += all.Length / 512 | 1) extents.Add(all[i].Bounds.Extent());
            extents.Sort();
            return extents.Count == 0 ? 0 : extents[extents.Count / 2];
        }

        /// <summary>A compact level gets a bucket for each cell. In any other, rows wrap round the table by the golden ratio.</summary>
        void Size(List<Entry> small, long total)
        {
            long buckets = 1L << Wide.BitLength((ulong)total);
            mask = buckets - 1;
            stride = buckets * 40503 >> 16 | 1;
            if (small.Count == 0) return;
            Rect whole = small[0].Bounds;
            foreach (Entry e in small) whole = whole.Union(e.Bounds);
            Cells c = Covered(whole);
            if (c.Count <= buckets) stride = c.X1 - c.X0 + 1;
        }

        /// <summary>Calls put for each bucket of each entry: once for a bucket that several of its cells share.</summary>
        void Each(List<Entry> small, Action<int, Entry> put)
        {
            var last = new int[mask + 1]; // 1 + the index of the latest entry in each bucket
            foreach (Entry e in small)
            {
                Cells c = Covered(e.Bounds);
                for (long z = c.Z0; z <= c.Z1; z++)
                {
                    for (long x = c.X0; x <= c.X1; x++)
                    {
                        int bucket = Bucket(x, z);
                        if (last[bucket] == e.Index + 1) continue;
                        last[bucket] = e.Index + 1;
                        put(bucket, e);
                    }
                }
            }
        }

        public int Bucket(long x, long z) => (int)(x + z * stride & mask);

        public int Count(int bucket) => Starts[bucket + 1] - Starts[bucket];

        /// <summary>The cells that list a collider with these bounds.</summary>
        public Cells Covered(Rect b) =>
            new Cells { X0 = b.X0 - margin >> shift, Z0 = b.Z0 - margin >> shift, X1 = b.X1 + margin >> shift, Z1 = b.Z1 + margin >> shift };

        /// <summary>Cells that between them list every collider that overlaps area. One narrower than two margins needs one cell only.</summary>
        public Cells Needed(ref Rect area)
        {
            long x = area.X0 + margin >> shift, z = area.Z0 + margin >> shift;
            return new Cells { X0 = x, Z0 = z, X1 = Max(x, area.X1 - margin >> shift), Z1 = Max(z, area.Z1 - margin >> shift) };
        }
    }
}
