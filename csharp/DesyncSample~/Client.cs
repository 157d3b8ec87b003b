using System.Collections.Generic;
using System.Runtime.CompilerServices;
using ContactLens;

namespace DesyncSample
{
    /// <summary>The usual causes of a desync.</summary>
    enum Fault { None, Float, Skip, Draw, Order }

    /// <summary>One player's copy of a match of three tanks against three.</summary>
    sealed class Client
    {
        const int HeldTicks = 150, FaultsFrom = 400;
        public static readonly Fix DT = Fix.Ratio(1, 30);

        public readonly Recorder Log = Recorder.InMemory(HeldTicks, Yard.Shapes, Yard.Names, DT.Raw, Fix.Scale);
        public readonly List<Tank> Tanks = new List<Tank>();
        readonly Fault fault;
        uint seed = 1;

        public Client(Fault fault)
        {
            this.fault = fault;
            for (int i = 1; i <= 3; i++)
            {
                Tanks.Add(new Tank(this, "blue-" + i, "blue", new Point(-8, 3 * i - 6)));
                Tanks.Add(new Tank(this, "red-" + i, "red", new Point(8, 3 * i - 6)));
            }
        }

        public int Tick { get; private set; }

        /// <summary>The tick on which its fault struck, or 0.</summary>
        public int Struck { get; private set; }

        public void Frame()
        {
            Log.Tick(++Tick);
            if (Suffers(Fault.Order)) Tanks.Reverse(2, 2); // as the order of a dictionary can differ
            foreach (Tank tank in Tanks) tank.Drive();
            foreach (Tank tank in Tanks) tank.Shoot();
            foreach (Tank tank in Tanks) tank.TickBuffs();
        }

        /// <summary>A random number from 0 to below the bound. Each draw is an event, at the line that asked for it.</summary>
        public int Roll(string unit, int bound, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0)
        {
            seed = unchecked(seed * 1664525 + 1013904223);
            int drawn = (int)(seed >> 16) % bound;
            Log.Event(unit, "random", drawn, file, line);
            return drawn;
        }

        /// <summary>True once, at the first chance for this client's fault.</summary>
        public bool Suffers(Fault kind)
        {
            if (kind != fault || Tick < FaultsFrom || Struck != 0) return false;
            Struck = Tick;
            return true;
        }
    }
}
