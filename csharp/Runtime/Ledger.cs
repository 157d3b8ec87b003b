using System;
using System.Collections.Generic;

namespace ContactLens
{
    /// <summary>What a reader of the log believes of a unit. The default is a unit that is not there.</summary>
    struct LoggedUnit
    {
        public Vec Position, Shown;
        public long Radius, Speed;
        public bool IsThere, Swept;

        /// <summary>Its last move threw. A reader carries such a move through, so its positions are not known here.</summary>
        public bool Threw;

        public bool IsAt(Vec position) => !Threw && Position == position;

        /// <summary>As after a move of the unit that ends at the position.</summary>
        public void Stand(in UnitSnapshot unit, Vec position)
        {
            Position = position;
            Shown = position;
            Radius = unit.Radius;
            Speed = unit.Speed;
            Swept = unit.Swept;
            Threw = false;
        }
    }

    /// <summary>
    /// The units and switches as the log has them so far. It remembers what each change replaced, so that after a rollback the
    /// recorder writes the very lines that a client without one would.
    /// </summary>
    sealed class Ledger
    {
        /// <summary>A switch of a collider if Unit is null, or else a change to that unit.</summary>
        struct Change
        {
            public long Tick;
            public string Unit;
            public LoggedUnit Before;
            public int Collider;
        }

        // Enough for 16 units that all move in every tick that a rollback can reach.
        const int UsualChanges = 16 * 1024;
        const int UsualUnits = 256;

        readonly Dictionary<string, int> slots = new Dictionary<string, int>(UsualUnits);
        readonly Stack<int> vacantSlots = new Stack<int>(UsualUnits);
        LoggedUnit[] units = new LoggedUnit[UsualUnits];

        // A line finds its unit and then edits it. This spares the second search.
        string lastName;
        int lastSlot;

        readonly bool[] switchedOff;
        Change[] ring = new Change[UsualChanges]; // its length is a power of two
        int oldest, count;

        public Ledger(int colliders)
        {
            switchedOff = new bool[colliders];
        }

        public int Colliders => switchedOff.Length;

        public bool Has(string unit) => Seek(unit);

        /// <summary>A unit that is there, to be read. It is not copied, since Mono is slow to copy a struct of its size.</summary>
        public ref LoggedUnit Find(string unit)
        {
            Seek(unit);
            return ref units[lastSlot];
        }

        /// <summary>A unit that is there, to be changed.</summary>
        public ref LoggedUnit Edit(long tick, string unit)
        {
            ref Change change = ref Remember(tick);
            change.Unit = unit;
            change.Before = Find(unit);
            return ref units[lastSlot];
        }

        /// <summary>A unit that was not there, to be filled in.</summary>
        public ref LoggedUnit Add(long tick, string unit)
        {
            Store(unit, default(LoggedUnit), true);
            ref LoggedUnit added = ref Edit(tick, unit);
            added.IsThere = true;
            return ref added;
        }

        public void Remove(long tick, string unit)
        {
            Edit(tick, unit).IsThere = false;
            Store(unit, default(LoggedUnit), false);
        }

        /// <summary>Returns whether that changes anything.</summary>
        public bool Switch(long tick, int collider, bool active)
        {
            if (switchedOff[collider] != active) return false;
            ref Change change = ref Remember(tick);
            change.Unit = null;
            change.Collider = collider;
            switchedOff[collider] = !active;
            return true;
        }

        public void UndoFrom(long tick)
        {
            for (; count > 0 && At(count - 1).Tick >= tick; count--)
            {
                Change change = At(count - 1);
                if (change.Unit == null) switchedOff[change.Collider] = !switchedOff[change.Collider];
                else Store(change.Unit, change.Before, change.Before.IsThere);
            }
        }

        public void ForgetBefore(long tick)
        {
            for (; count > 0 && At(0).Tick < tick; count--) oldest = (oldest + 1) & (ring.Length - 1);
        }

        void Store(string name, in LoggedUnit unit, bool keepsSlot)
        {
            if (!Seek(name))
            {
                lastName = name;
                lastSlot = vacantSlots.Count > 0 ? vacantSlots.Pop() : slots.Count;
                if (lastSlot == units.Length) Array.Resize(ref units, 2 * units.Length);
                slots.Add(name, lastSlot);
            }
            units[lastSlot] = unit;
            if (keepsSlot) return;
            slots.Remove(name);
            vacantSlots.Push(lastSlot);
            lastName = null;
        }

        // Returns whether the unit is there, and if so leaves its slot in lastSlot.
        bool Seek(string name)
        {
            if (!ReferenceEquals(name, lastName)) lastName = slots.TryGetValue(name, out lastSlot) ? name : null;
            return lastName != null;
        }

        ref Change At(int index) => ref ring[(oldest + index) & (ring.Length - 1)];

        ref Change Remember(long tick)
        {
            if (count == ring.Length)
            {
                var larger = new Change[2 * count];
                for (int i = 0; i < count; i++) larger[i] = At(i);
                ring = larger;
                oldest = 0;
            }
            ref Change change = ref At(count++);
            change.Tick = tick;
            return ref change;
        }
    }
}
