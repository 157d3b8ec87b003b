using System.Collections.Generic;
using ContactLens;
using PEMath;
using PEPhysx;

namespace ConsoleGame
{
    /// <summary>Two against two, played by a seeded generator, so that every run is the same.</summary>
    sealed class Match
    {
        public static readonly PEInt DT = PEPhysxLens.FromRaw(68);

        public readonly PEPhysxLens Lens;
        public readonly Cure Cure;
        public readonly Fault Fault;
        public readonly List<Arrow> Arrows = new List<Arrow>();

        /// <summary>Those alive, in the order of their spawning.</summary>
        public readonly List<Hero> Heroes = new List<Hero>();

        /// <summary>The heroes that have been off the map.</summary>
        public readonly SortedSet<string> Escaped = new SortedSet<string>();

        readonly List<PEColliderBase> level = Map.Build();
        readonly Queue<Hero> fallen = new Queue<Hero>();
        bool gateIsOpen;
        uint seed = 1;

        public Match(string logPath, Cure cure, Fault fault)
        {
            Cure = cure;
            Fault = fault;
            Lens = new PEPhysxLens(logPath, level, DT);
            Lens.Prepare(Map.Half);
            Enter(new Hero(this, "blue-1", "blue", new PEVector3(-10, 0, 2)));
            Enter(new Hero(this, "blue-2", "blue", new PEVector3(-10, 0, -2)));
            Enter(new Hero(this, "red-1", "red", new PEVector3(10, 0, 2)));
            Enter(new Hero(this, "red-2", "red", new PEVector3(10, 0, -2)));
        }

        public int Tick { get; private set; }

        public int Throws { get; set; }

        public void Frame()
        {
            Lens.Log.Tick(++Tick);
            gateIsOpen = Tick / 100 % 2 == 1 || gateIsOpen && Heroes.Exists(hero => Map.IsInGateway(hero.Body.mPos));
            Arrows.RemoveAll(arrow => !arrow.Fly(this));
            foreach (Hero hero in Heroes.FindAll(hero => hero.HitPoints <= 0))
            {
                Heroes.Remove(hero);
                fallen.Enqueue(hero);
                Lens.Log.Gone(hero.Name);
            }
            if (Tick % 50 == 0 && fallen.Count > 0) Enter(fallen.Dequeue());
            foreach (Hero hero in Heroes) hero.Act();
            Lens.Log.State(null, "rng", seed);
            Lens.Log.Flush();
        }

        /// <summary>What blocks a hero. The glue sees from this list that the gate has opened or shut.</summary>
        public List<PEColliderBase> Obstacles() => level.FindAll(collider => !(gateIsOpen && collider.name == "gate"));

        /// <summary>A number from 0 to below the bound.</summary>
        public int Roll(int bound)
        {
            seed = unchecked(seed * 1664525 + 1013904223);
            return (int)(seed >> 16) % bound;
        }

        void Enter(Hero hero)
        {
            Heroes.Add(hero);
            hero.Respawn();
        }
    }
}
