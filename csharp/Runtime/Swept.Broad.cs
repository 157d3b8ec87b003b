using System.Collections.Generic;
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

        /// <summary>Offers each entry that overlaps area to a scene once, in no useful order, and reports whether it took them all.</summary>
        public bool Visit(ref Rect area, Scene scene)
        {
            if (!large.Visit(ref area, scene)) return false;
            Cells c = grid.Needed(ref area);
            if (!SuitsGrid(c)) return small.Visit(ref area, scene);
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
                        if (x == Max(own.X0, c.X0) && z == Max(own.Z0, c.Z0) && !scene.Keep(grid.Entries[i].Index)) return false;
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
}
