using System;
using System.Collections.Generic;
using System.Linq;
using PEMath;
using PEPhysx;

namespace ContactLens.Tests
{
    /// <summary>
    /// An honest game that does at random all that a game can do to its units, and tells the recorder as little as it may.
    /// A frame depends only on the seed, the tick and the saved state, so it can be rolled back.
    /// </summary>
    sealed class UnrulyGame
    {
        struct Walker
        {
            public int Id;
            public PEVector3 Position, Shown;
            public PEInt Radius;
        }

        struct Saved
        {
            public Walker[] Walkers;
            public bool GateIsOpen;
        }

        static readonly string[] Names = { "英雄 \"1\"", "a\\b\n\0", "😀\ud800", "7", new string('长', 300) + "a", new string('长', 300) + "b", "ghost", "shade" };
        const int Solids = 6;

        public readonly PEPhysxLens Lens;
        readonly int seed;
        readonly List<PEColliderBase> level = ConsoleGame.Map.Build();
        readonly PECylinderCollider[] bodies = Names.Select(name => new PECylinderCollider()).ToArray();
        readonly PEVector3[] shown = new PEVector3[Names.Length];
        readonly List<Saved> history = new List<Saved>();
        List<int> alive = new List<int>();
        bool gateIsOpen;
        Random random;

        public UnrulyGame(string path, int seed)
        {
            this.seed = seed;
            Lens = new PEPhysxLens(path, level, ConsoleGame.Match.DT);
        }

        public UnrulyGame(int ticksInMemory, int seed)
        {
            this.seed = seed;
            Lens = PEPhysxLens.InMemory(ticksInMemory, level, ConsoleGame.Match.DT);
        }

        /// <summary>Whether to call the library itself, and not the glue, for a classic move or a hit test.</summary>
        public bool Bare { get; set; }

        public int Throws { get; private set; }

        public int Hits { get; private set; }

        public int Tick => history.Count;

        public string Positions => string.Join(" ", alive.Select(id => PEPhysxLens.Raw(bodies[id].mPos) + "" + PEPhysxLens.Raw(shown[id])));

        /// <summary>A mispredicted frame is another one than the true frame of that tick.</summary>
        public void Frame(bool mispredicted = false)
        {
            Walker[] walkers = alive.Select(id => new Walker { Id = id, Position = bodies[id].mPos, Shown = shown[id], Radius = bodies[id].mRadius }).ToArray();
            history.Add(new Saved { Walkers = walkers, GateIsOpen = gateIsOpen });
            Lens.Log.Tick(Tick);
            random = new Random(unchecked((int)((ulong)(seed * 100000 + Tick * 2 + (mispredicted ? 1 : 0)) * 0x9e3779b97f4a7c15 >> 33)));
            gateIsOpen ^= OneIn(10);
            if (OneIn(3)) ComeOrGo(random.Next(Names.Length));
            foreach (int id in alive)
            {
                Meddle(alive[random.Next(alive.Count)]);
                if (!OneIn(8)) Move(id);
            }
        }

        public void Rollback(int from)
        {
            Lens.Log.Rollback(from);
            Saved saved = history[from - 1];
            history.RemoveRange(from - 1, history.Count - from + 1);
            gateIsOpen = saved.GateIsOpen;
            alive = saved.Walkers.Select(walker => walker.Id).ToList();
            foreach (Walker walker in saved.Walkers)
            {
                bodies[walker.Id].mPos = walker.Position;
                bodies[walker.Id].mRadius = walker.Radius;
                shown[walker.Id] = walker.Shown;
            }
        }

        bool OneIn(int n) => random.Next(n) == 0;

        PEInt Between(int least, int most) => PEPhysxLens.FromRaw(random.Next(least, most));

        PEVector3 Point(int reach) => new PEVector3(Between(-reach, reach), 0, Between(-reach, reach));

        void ComeOrGo(int id)
        {
            if (!alive.Contains(id))
            {
                alive.Add(id);
                bodies[id].mPos = shown[id] = Point(3000);
                bodies[id].mRadius = Between(300, 900);
                if (id < Solids) Lens.Spawn(Names[id], bodies[id], 5, "team " + id % 2, true);
                else Move(id);
            }
            else if (OneIn(4))
            {
                alive.Remove(id);
                Lens.Log.Gone(Names[id]);
            }
        }

        void Meddle(int id)
        {
            switch (random.Next(16))
            {
                case 0: shown[id] += Point(2000); break;
                case 1: Lens.Log.Moved(Names[id], PEPhysxLens.Raw(shown[id] += Point(2000)), "dash"); break;
                case 2: bodies[id].mPos = shown[id] = Point(3000); break;
                case 3: bodies[id].mPos += Point(100); break;
                case 4: bodies[id].mRadius = Between(300, 900); break;
                case 5: Lens.Log.State(Names[id], Names[random.Next(Names.Length)], new string('\u200b', random.Next(2000))); break;
                case 6: Test(id, ConsoleGame.Map.Box(null, Point(2000), Point(1024), Between(0, 2000), Between(0, 2000))); break;
                case 7: Test(id, new PECylinderCollider { mPos = Point(2000), mRadius = Between(0, 2000) }); break;
            }
        }

        void Test(int id, PEColliderBase shape)
        {
            PEVector3 normal = PEVector3.zero, adjust = PEVector3.zero;
            if (!(Bare ? bodies[id].DetectContact(shape, ref normal, ref adjust) : Lens.DetectContact(Names[id], bodies[id], "blast", shape, ref normal, ref adjust))) return;
            Hits++;
            shown[id] += normal + adjust;
        }

        void Move(int id)
        {
            PECylinderCollider body = bodies[id];
            List<PEColliderBase> obstacles = level.FindAll(collider => !(gateIsOpen && collider.name == "gate"));
            obstacles.AddRange(alive.Where(other => other != id && other < Solids).Select(other => bodies[other]));
            PEVector3 dir = OneIn(4) ? PEVector3.zero : Point(1200), adjust = PEVector3.zero;
            PEInt speed = OneIn(5) ? Between(-2000, 12000) : 5;
            if (OneIn(200))
            {
                // The classic solver throws for a body that is inside the north wall and backs straight out of the east one.
                body.mPos = shown[id] = PEPhysxLens.FromRaw(new Vec(12790, 0, 8000));
                dir = new PEVector3(-1, 0, 0);
            }
            body.mPos += OneIn(20) ? dir * (speed * ConsoleGame.Match.DT) : dir * speed * ConsoleGame.Match.DT; // the first rounds otherwise
            try
            {
                if (OneIn(3)) Lens.SweptMove(Names[id], body, obstacles, ref dir, ref adjust, speed, shown[id]);
                else if (Bare) body.CalcCollidersInteraction(obstacles, ref dir, ref adjust);
                else Lens.Move(Names[id], body, obstacles, ref dir, ref adjust, speed, shown[id]);
            }
            catch (NullReferenceException)
            {
                Throws++;
                return;
            }
            if (dir != PEVector3.zero) shown[id] = body.mPos + adjust;
            body.mPos = shown[id];
        }
    }
}
