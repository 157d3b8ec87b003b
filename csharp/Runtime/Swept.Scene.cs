using System;
using static ContactLens.Swept.Tolerances;

namespace ContactLens.Swept
{
    /// <summary>
    /// What a tick can meet: a world's active colliders, and the solid units. Whatever the broad phases do, the solver gets them
    /// in one order: colliders by index, and then units by the time of their adding.
    /// </summary>
    sealed class Scene : ICollector
    {
        public readonly Crowd Crowd = new Crowd();

        /// <summary>For each collider, whether it is switched off.</summary>
        public readonly bool[] Off;

        /// <summary>The slot of the unit that moves, which does not meet itself.</summary>
        public int Mover;

        readonly World world;

        // What Gather found. A collider is its index, and a unit is the number of colliders plus its slot.
        readonly long[] found = new long[MaxNearby];

        public Scene(World world)
        {
            this.world = world;
            Off = new bool[world.Solids.Length];
        }

        /// <summary>How many Gather found.</summary>
        public int Count { get; private set; }

        /// <summary>One of those that Gather found.</summary>
        public Solid this[int i] => found[i] < Off.Length ? world.Solids[found[i]] : Crowd.SolidOf((int)found[i] - Off.Length);

        /// <summary>The fast path for a move that comes near nothing. It reads one cell of the world's broad phase, and is false if that cannot tell.</summary>
        public bool SurelyEmpty(Rect area)
        {
            if (!world.Broad.List(ref area, out int from, out int to)) return false;
            Entry[] list = world.Broad.Entries;
            for (int i = from; i < to; i++)
            {
                if (list[i].Bounds.Overlaps(ref area) && !Off[list[i].Index]) return false;
            }
            return Crowd.Find(ref area, Mover) == 0;
        }

        /// <summary>Finds all that has bounds which overlap area, in order. It fails if they are more than MaxNearby.</summary>
        public bool Gather(Rect area)
        {
            Count = 0;
            if (world.Broad.List(ref area, out int from, out int to))
            {
                Entry[] list = world.Broad.Entries;
                for (int i = from; i < to; i++)
                {
                    if (list[i].Bounds.Overlaps(ref area)) Keep(list[i].Index);
                }
            }
            else
            {
                if (!world.Broad.Visit(ref area, this)) return false;
                Sort(found, Count);
            }
            int units = Crowd.Find(ref area, Mover);
            if (Count + units > MaxNearby) return false;
            for (int i = 0; i < units; i++) found[Count++] = Off.Length + Crowd.Found(i);
            return true;
        }

        /// <summary>Takes a collider from the broad phase, unless it is off. It fails if there is no room.</summary>
        public bool Keep(int index)
        {
            if (Off[index]) return true;
            if (Count == MaxNearby) return false;
            found[Count++] = index;
            return true;
        }

        /// <summary>Shell's sort of the first few keys. Array.Sort allocates on some runtimes.</summary>
        public static void Sort(long[] keys, int count)
        {
            int gap = 1;
            while (gap < count / 9) gap = 3 * gap + 1;
            for (; gap > 0; gap /= 3)
            {
                for (int i = gap; i < count; i++)
                {
                    long key = keys[i];
                    int j = i;
                    for (; j >= gap && keys[j - gap] > key; j -= gap) keys[j] = keys[j - gap];
                    keys[j] = key;
                }
            }
        }
    }

    /// <summary>
    /// The solid units, with a broad phase that follows them as they move. Units are sorted by size into tiers, each with cells
    /// at least as wide as its units. A unit is listed in one cell, that of the low corner of its bounds. All cells share a table
    /// of linked lists, so a move allocates nothing.
    /// </summary>
    sealed class Crowd
    {
        const int SlotBits = 20;
        public const int MaxSlots = 1 << SlotBits;

        const int TierCount = 5;
        const int FirstTierShift = 11; // cells of 2 units. Each further tier's are 4 times as wide
        const int BucketsPerUnit = 4;

        sealed class Unit
        {
            public readonly Solid Solid = new Solid();
            public Rect Bounds;
            public int X, Z, Tier; // its cell
            public Unit Prev, Next;
            public int Slot;
            public long Order; // the value of added once it was added, or 0 in an empty slot
        }

        readonly int[] counts = new int[TierCount];    // of each tier's units
        readonly long[] extents = new long[TierCount]; // no less than the width of any of them
        Unit[] units = new Unit[0];                    // by slot
        Unit[] buckets = new Unit[0];                  // the first of each list; a power of two of them
        long added;                                    // how many times a unit has been added
        long[] found = new long[0];                    // the result of Find: each is an order, and a slot in the low bits
        int foundCount;

        public Solid SolidOf(int slot) => units[slot].Solid;

        static int TierShift(int tier) => FirstTierShift + 2 * tier;

        public void Place(int slot, Vec center, long radius)
        {
            if (slot >= units.Length) Grow(slot + 1);
            Unit u = units[slot];
            Shape shape = Shape.Cylinder(center, radius);
            u.Solid.Become(shape);
            u.Bounds = Rect.Bounds(shape, u.Solid);
            int tier = 0;
            while (tier < TierCount - 1 && u.Bounds.Extent() > 1L << TierShift(tier)) tier++;
            extents[tier] = Math.Max(extents[tier], u.Bounds.Extent());

            int x = u.Bounds.X0 >> TierShift(tier), z = u.Bounds.Z0 >> TierShift(tier);
            if (u.Order == 0) u.Order = ++added;
            else if (x == u.X && z == u.Z && tier == u.Tier) return;
            else Unlink(u);
            u.X = x;
            u.Z = z;
            u.Tier = tier;
            Link(u);
        }

        public void Remove(int slot)
        {
            if (slot < 0 || slot >= units.Length || units[slot].Order == 0) return;
            Unlink(units[slot]);
            units[slot].Order = 0;
        }

        /// <summary>Makes room for at least so many slots, and lists the units again in a larger table.</summary>
        void Grow(int slots)
        {
            slots = 1 << Wide.BitLength((ulong)slots - 1);
            Array.Resize(ref units, slots);
            found = new long[slots];
            buckets = new Unit[slots * BucketsPerUnit];
            Array.Clear(counts, 0, TierCount);
            for (int slot = 0; slot < slots; slot++)
            {
                if (units[slot] == null) units[slot] = new Unit { Slot = slot };
                else if (units[slot].Order != 0) Link(units[slot]);
            }
        }

        /// <summary>The list that holds a cell. The factors are odd, with well mixed bits.</summary>
        int Bucket(int x, int z, int tier) =>
            unchecked((int)((uint)x + ((uint)z * 0x9E3779B1 + (uint)tier * 0x85EBCA6B >> 8))) & buckets.Length - 1;

        void Link(Unit u)
        {
            int bucket = Bucket(u.X, u.Z, u.Tier);
            u.Prev = null;
            u.Next = buckets[bucket];
            if (u.Next != null) u.Next.Prev = u;
            buckets[bucket] = u;
            counts[u.Tier]++;
        }

        void Unlink(Unit u)
        {
            if (u.Prev == null) buckets[Bucket(u.X, u.Z, u.Tier)] = u.Next;
            else u.Prev.Next = u.Next;
            if (u.Next != null) u.Next.Prev = u.Prev;
            counts[u.Tier]--;
        }

        /// <summary>Finds all units but one whose bounds overlap area, in the order of their adding, and returns how many.</summary>
        public int Find(ref Rect area, int except)
        {
            if (added == 0) return 0;
            foundCount = 0;
            for (int tier = 0; tier < TierCount; tier++)
            {
                if (counts[tier] > 0) FindInTier(tier, ref area, except);
            }
            Scene.Sort(found, foundCount);
            return foundCount;
        }

        /// <summary>The slot of one of those that Find found.</summary>
        public int Found(int i) => (int)(found[i] & MaxSlots - 1);

        void FindInTier(int tier, ref Rect area, int except)
        {
            int shift = TierShift(tier);
            var block = new Cells { X0 = area.X0 - extents[tier] >> shift, Z0 = area.Z0 - extents[tier] >> shift, X1 = area.X1 >> shift, Z1 = area.Z1 >> shift };
            if (block.Count > buckets.Length) // it is quicker to read every slot
            {
                foreach (Unit u in units)
                {
                    if (u.Order != 0 && u.Tier == tier) Offer(u, ref area, except);
                }
                return;
            }
            for (int z = (int)block.Z0; z <= block.Z1; z++)
            {
                for (int x = (int)block.X0; x <= block.X1; x++)
                {
                    for (Unit u = buckets[Bucket(x, z, tier)]; u != null; u = u.Next)
                    {
                        if (u.X == x && u.Z == z && u.Tier == tier) Offer(u, ref area, except);
                    }
                }
            }
        }

        void Offer(Unit u, ref Rect area, int except)
        {
            if (u.Slot != except && u.Bounds.Overlaps(ref area)) found[foundCount++] = (u.Order << SlotBits) + u.Slot;
        }
    }
}
