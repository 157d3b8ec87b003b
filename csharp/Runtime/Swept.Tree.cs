using System;
using System.Collections.Generic;

namespace ContactLens.Swept
{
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

        /// <summary>Offers the entries that overlap area to a scene, and reports whether it took them all.</summary>
        public bool Visit(ref Rect area, Scene scene)
        {
            for (int i = 0; i < nodes.Length;)
            {
                if (!nodes[i].Bounds.Overlaps(ref area))
                {
                    i = nodes[i].Next;
                    continue;
                }
                if (nodes[i].Index >= 0 && !scene.Keep(nodes[i].Index)) return false;
                i++;
            }
            return true;
        }
    }
}
