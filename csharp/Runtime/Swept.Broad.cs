using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using static ContactLens.Swept.Numbers;

namespace ContactLens.Swept
{
    /// <summary>
    /// Finds the colliders whose bounds overlap an area. The grid answers the small queries of a tick in constant time. The
    /// trees take what a grid is bad at: huge colliders, wide queries and crowded cells.
    /// </summary>
    sealed class BroadPhase
    {
        // Past these the tree is quicker than the grid.
        const int MaxCells = 36, MaxList = 48;

        readonly Grid grid;
        readonly Tree small; // the colliders of the grid
        readonly Tree large; // the others

        public BroadPhase(Entry[] all)
        {
            List<Entry> inGrid = new List<Entry>(), others = new List<Entry>();
            grid = new Grid(all, inGrid, others);
            small = new Tree(inGrid);
            large = new Tree(others);
        }

        /// <summary>What List points into.</summary>
        public Entry[] Entries => grid.Entries;

        /// <summary>The fast path. If true, Entries from one place up to another are in rising order of index, and hold all that overlap area.</summary>
        public bool List(ref Rect area, out int from, out int to)
        {
            Cells c = grid.Needed(ref area);
            int bucket = grid.Bucket(c.X0, c.Z0);
            from = grid.Starts[bucket];
            to = grid.Starts[bucket + 1];
            return c.X0 == c.X1 && c.Z0 == c.Z1 && large.IsEmpty && to - from <= MaxList;
        }

        /// <summary>Offers each entry that overlaps area to a collector once, in no useful order, and reports whether it took them all.</summary>
        public bool Visit(ref Rect area, ICollector collector)
        {
            if (!large.Visit(ref area, collector)) return false;
            Cells c = grid.Needed(ref area);
            if (!SuitsGrid(c)) return small.Visit(ref area, collector);
            for (long z = c.Z0; z <= c.Z1; z++)
            {
                for (long x = c.X0; x <= c.X1; x++)
                {
                    int bucket = grid.Bucket(x, z);
                    for (int i = grid.Starts[bucket]; i < grid.Starts[bucket + 1]; i++)
                    {
                        if (!grid.Entries[i].Bounds.Overlaps(ref area)) continue;
                        // Of the cells that list a collider, only the first offers it.
                        Cells own = grid.Covered(grid.Entries[i].Bounds);
                        if (x == Max(own.X0, c.X0) && z == Max(own.Z0, c.Z0) && !collector.Keep(grid.Entries[i].Index)) return false;
                    }
                }
            }
            return true;
        }

        bool SuitsGrid(Cells c)
        {
            if (c.Count > MaxCells) return false;
            for (long z = c.Z0; z <= c.Z1; z++)
            {
                for (long x = c.X0; x <= c.X1; x++)
                {
                    if (grid.Count(grid.Bucket(x, z)) > MaxList) return false;
                }
            }
            return true;
        }
    }

    /// <summary>Takes the colliders that the broad phase finds, for as long as it returns true.</summary>
    interface ICollector
    {
        bool Keep(int index);
    }

    /// <summary>A closed rectangle on the ground, in raw units. 32 bits hold twice the range that a body may roam.</summary>
    struct Rect
    {
        public int X0, Z0, X1, Z1;

        /// <summary>Clamps its corners, which never parts two rectangles that overlap.</summary>
        public Rect(long x0, long z0, long x1, long z1)
        {
            X0 = Clamp(x0);
            Z0 = Clamp(z0);
            X1 = Clamp(x1);
            Z1 = Clamp(z1);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        static int Clamp(long a) => (int)Min(Max(a, int.MinValue), int.MaxValue);

        /// <summary>The square that extends reach from p.</summary>
        public static Rect Around(Vec p, long reach) => new Rect(p.X - reach, p.Z - reach, p.X + reach, p.Z + reach);

        /// <summary>The rectangle that extends reach from the way between p and q.</summary>
        public static Rect Around(Vec p, Vec q, long reach) =>
            new Rect(Min(p.X, q.X) - reach, Min(p.Z, q.Z) - reach, Max(p.X, q.X) + reach, Max(p.Z, q.Z) + reach);

        /// <summary>The bounds that Go gives a collider. They cover a box as either solver sees it, and decide what counts toward MaxNearby.</summary>
        public static Rect Bounds(Shape c, Solid s)
        {
            Vec exact = new Point(
                s.Radius + s.Half.Along(new Direction(s.Axis.X.Abs(), s.Axis.Z.Abs())),
                s.Radius + s.Half.Along(new Direction(s.Axis.Z.Abs(), s.Axis.X.Abs()))).Rounded();
            long halfX = c.HalfX.Abs(), halfZ = c.HalfZ.Abs();
            long x = Max(exact.X + 1, c.Right.X.Abs() * halfX / One + c.Forward.X.Abs() * halfZ / One);
            long z = Max(exact.Z + 1, c.Right.Z.Abs() * halfX / One + c.Forward.Z.Abs() * halfZ / One);
            return new Rect(c.Center.X - x, c.Center.Z - z, c.Center.X + x, c.Center.Z + z);
        }

        /// <summary>It takes one branch instead of four, since each of them would be hard to predict.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Overlaps(ref Rect b) => ((long)X1 - b.X0 | (long)b.X1 - X0 | (long)Z1 - b.Z0 | (long)b.Z1 - Z0) >= 0;

        public Rect Union(Rect b) => new Rect(Min(X0, b.X0), Min(Z0, b.Z0), Max(X1, b.X1), Max(Z1, b.Z1));

        public Rect Grown(long by) => new Rect(X0 - by, Z0 - by, X1 + by, Z1 + by);

        /// <summary>The longer side.</summary>
        public long Extent() => Max((long)X1 - X0, (long)Z1 - Z0);
    }

    /// <summary>A collider as the broad phase knows it.</summary>
    struct Entry
    {
        public Rect Bounds;
        public int Index;
    }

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

    /// <summary>A hierarchy of bounding rectangles, laid out depth first. A query takes time that grows with the logarithm of its size.</summary>
    sealed class Tree
    {
        struct Node
        {
            public Rect Bounds;
            public int Index; // -1 in a branch
            public int Next;  // the first node that is not below this one
        }

        readonly Node[] nodes;

        public Tree(List<Entry> entries)
        {
            // Leaves are sorted by the place of their centres on the Z-order curve, which keeps neighbours close.
            Entry[] leaves = entries.ToArray();
            ulong[] orders = Array.ConvertAll(leaves, e => Spread(e.Bounds.X0, e.Bounds.X1) << 1 | Spread(e.Bounds.Z0, e.Bounds.Z1));
            Array.Sort(orders, leaves);
            nodes = new Node[Math.Max(2 * leaves.Length - 1, 0)];
            if (leaves.Length > 0) Grow(0, leaves, orders, 0, leaves.Length);
        }

        public bool IsEmpty => nodes.Length == 0;

        /// <summary>Puts the bits of the middle of low and high, counted from the least int, in the even places.</summary>
        static ulong Spread(int low, int high)
        {
            ulong v = (ulong)(((long)low + high >> 1) + (1L << 31));
            v = (v | v << 16) & 0x0000FFFF0000FFFF;
            v = (v | v << 8) & 0x00FF00FF00FF00FF;
            v = (v | v << 4) & 0x0F0F0F0F0F0F0F0F;
            v = (v | v << 2) & 0x3333333333333333;
            return (v | v << 1) & 0x5555555555555555;
        }

        /// <summary>
        /// Writes the subtree of some sorted leaves at root, and returns the node after it. It splits them at the first bit in
        /// which their orders differ, which is a straight cut through the level.
        /// </summary>
        int Grow(int root, Entry[] leaves, ulong[] orders, int from, int to)
        {
            if (to - from == 1)
            {
                nodes[root] = new Node { Bounds = leaves[from].Bounds, Index = leaves[from].Index, Next = root + 1 };
                return root + 1;
            }
            int split = (from + to) / 2;
            ulong differ = orders[from] ^ orders[to - 1];
            if (differ != 0)
            {
                ulong bit = 1UL << Wide.BitLength(differ) - 1;
                split = from;
                while ((orders[split] & bit) == 0) split++;
            }
            int right = Grow(root + 1, leaves, orders, from, split), next = Grow(right, leaves, orders, split, to);
            nodes[root] = new Node { Bounds = nodes[root + 1].Bounds.Union(nodes[right].Bounds), Index = -1, Next = next };
            return next;
        }

        /// <summary>Offers the entries that overlap area to a collector, and reports whether it took them all.</summary>
        public bool Visit(ref Rect area, ICollector collector)
        {
            for (int i = 0; i < nodes.Length;)
            {
                if (!nodes[i].Bounds.Overlaps(ref area))
                {
                    i = nodes[i].Next;
                    continue;
                }
                if (nodes[i].Index >= 0 && !collector.Keep(nodes[i].Index)) return false;
                i++;
            }
            return true;
        }
    }
}
