using static ContactLens.Swept.Tolerances;

namespace ContactLens.Swept
{
    /// <summary>
    /// What a tick can meet: a world's active colliders, and the solid units. Whatever the broad phases do, the solver gets them
    /// in one order: colliders by index, and then units by the time of their adding.
    /// </summary>
    sealed class Scene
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
}
