using System;
using System.Collections.Generic;
using System.Linq;
using ConsoleGame;
using PEMath;
using PEPhysx;

namespace ContactLens.Tests
{
    /// <summary>
    /// A random level of thin walls for a body of radius 1/2, and the floor's slow and obvious twin, which floods a grid.
    /// Two gates in a row of walls close off the north. Each other thing has a plot of its own, so no passage is near the body's width.
    /// </summary>
    sealed class Yard
    {
        public const int Gates = 2;
        public const long Radius = 512;
        const int Cell = 64, Side = 360;

        /// <summary>The gates come first.</summary>
        public readonly List<PEColliderBase> Colliders = new List<PEColliderBase>();

        /// <summary>The middles of the sealed pens.</summary>
        public readonly List<Vec> Pens = new List<Vec>();

        readonly List<Shape> shapes = new List<Shape>();
        readonly Dictionary<int, int[]> pieces = new Dictionary<int, int[]>(); // by the gates that are open, as bits

        public Yard(int seed)
        {
            var random = new Random(seed);
            Func<long> thin = () => random.Next(8, 130);
            long row = thin();
            AddBox(-4096, 0, 1024, row, 0);
            AddBox(4096, 0, 1024, row, 0);
            AddBox(0, 0, 3072, row, 0);
            AddBox(-7168, 0, 2048, row, 0);
            AddBox(7168, 0, 2048, row, 0);
            AddPen(0, 0, 9216, thin(), 0);
            for (int plot = 0; plot < 4; plot++)
            {
                long x = (plot % 2 * 2 - 1) * 4608 + random.Next(-900, 900), z = (plot / 2 * 2 - 1) * 4608 + random.Next(-900, 900);
                double yaw = random.NextDouble() * Math.PI;
                switch ((seed + plot) % 3)
                {
                    case 0: AddBox(x, z, random.Next(1000, 2200), thin(), yaw); break;
                    case 1: Add(Shape.Cylinder(new Vec(x, 0, z), random.Next(200, 1500))); break;
                    default:
                        AddPen(x, z, random.Next(900, 1300), thin(), yaw);
                        Pens.Add(new Vec(x, 0, z));
                        break;
                }
            }
        }

        public Mover NewMover() => new Mover(new World(shapes));

        void AddPen(long x, long z, long half, long thick, double yaw)
        {
            for (int side = 0; side < 4; side++, yaw += Math.PI / 2)
            {
                AddBox(x + (long)(Math.Sin(yaw) * (half + thick)), z + (long)(Math.Cos(yaw) * (half + thick)), half + 2 * thick, thick, yaw);
            }
        }

        void AddBox(long x, long z, long halfX, long halfZ, double yaw)
        {
            long cos = (long)Math.Round(1024 * Math.Cos(yaw)), sin = (long)Math.Round(1024 * Math.Sin(yaw));
            Add(Shape.Box(new Vec(x, 0, z), halfX, halfZ, new Vec(cos, 0, -sin), new Vec(sin, 0, cos)));
        }

        void Add(Shape s)
        {
            shapes.Add(s);
            Colliders.Add(GlueTests.ColliderOf(s));
        }

        /// <summary>The body's deepest overlap, and negative if it is clear.</summary>
        public double Depth(int open, double x, double z)
        {
            double nearest = double.MaxValue;
            for (int i = 0; i < shapes.Count; i++)
            {
                if (i >= Gates || (open >> i & 1) == 0) nearest = Math.Min(nearest, Room.Distance(shapes[i], x, z));
            }
            return Radius - nearest;
        }

        /// <summary>The gates that are open, and those that have closed on a body's centre.</summary>
        public int OpenFor(int open, Vec p) => open | Enumerable.Range(0, Gates).Where(i => Room.Distance(shapes[i], p.X, p.Z) < 0).Sum(i => 1 << i);

        /// <summary>A number for the piece of floor that a body is on, or that its shallowest neighbours lead to.</summary>
        public int Piece(int open, double x, double z)
        {
            if (!pieces.TryGetValue(open, out int[] grid)) grid = pieces[open] = Flood(open);
            Func<double, int> index = a => Math.Min(Math.Max((int)Math.Round(a / Cell) + Side / 2, 0), Side - 1);
            for (int step = 0; step < 1000; step++)
            {
                if (grid[index(z) * Side + index(x)] != 0) return grid[index(z) * Side + index(x)];
                double stride = Math.Min(16, Radius - Depth(open, x, z) + 0.01); // so that it crosses no wall
                double angle = Enumerable.Range(0, 16).Select(i => i * Math.PI / 8).OrderBy(a => Depth(open, x + stride * Math.Cos(a), z + stride * Math.Sin(a))).First();
                x += stride * Math.Cos(angle);
                z += stride * Math.Sin(angle);
            }
            throw new Exception($"a body near ({x}, {z}) is on no floor");
        }

        int[] Flood(int open)
        {
            var grid = new int[Side * Side];
            bool[] fits = Enumerable.Range(0, grid.Length).Select(i => Depth(open, (i % Side - Side / 2) * Cell, (i / Side - Side / 2) * Cell) <= 0).ToArray();
            var stack = new Stack<int>();
            for (int first = 0; first < grid.Length; first++)
            {
                for (stack.Push(first); stack.Count > 0;)
                {
                    int i = stack.Pop();
                    if (i < 0 || i >= grid.Length || grid[i] != 0 || !fits[i]) continue;
                    grid[i] = first + 1;
                    foreach (int next in new[] { i - 1, i + 1, i - Side, i + Side }) stack.Push(next); // rows wrap only outside the walls
                }
            }
            return grid;
        }
    }

    /// <summary>
    /// The real games' loop in a yard, with random skills, gates and recalls. A frame depends only on the seed, the tick and the saved
    /// state, so it can be rolled back. Every move is judged by the yard's twin.
    /// </summary>
    sealed class SkillGame
    {
        struct Hero
        {
            public PEVector3 Position, Input, Slide;
            public int SlideTicks, AirTicks;
        }

        static readonly PEInt Speed = 3;
        const long Step = 204;

        public readonly PEPhysxLens Lens;
        public int Hops, Stops, FromGates;

        readonly Yard yard;
        readonly Cure cure;
        readonly int seed;
        readonly Mover mover; // tells where SweptMove should have landed, which the twin then judges
        readonly Vec[] homes;
        readonly List<Tuple<Hero[], int>> history = new List<Tuple<Hero[], int>>();
        Hero[] heroes;
        int open;
        Random random;

        public SkillGame(string path, Yard yard, Cure cure, int seed)
        {
            this.yard = yard;
            this.cure = cure;
            this.seed = seed;
            mover = yard.NewMover();
            Lens = new PEPhysxLens(path, yard.Colliders, Match.DT);
            homes = new[] { new Vec(0, 0, -8000), new Vec(0, 0, 8000), new Vec(-4096, 0, 3), yard.Pens[0] }; // the third is in a gateway
            heroes = homes.Select(home => new Hero { Position = PEPhysxLens.FromRaw(home) }).ToArray();
        }

        public int Tick => history.Count;

        public void Frame(bool mispredicted = false)
        {
            history.Add(Tuple.Create(heroes.ToArray(), open));
            Lens.Log.Tick(Tick);
            random = new Random(unchecked((int)((ulong)(seed * 100000 + Tick * 2 + (mispredicted ? 1 : 0)) * 0x9e3779b97f4a7c15 >> 33)));
            if (OneIn(8)) open ^= 1 << random.Next(Yard.Gates);
            for (int gate = 0; gate < Yard.Gates; gate++) mover.Switch(gate, (open >> gate & 1) == 0);
            for (int id = 0; id < heroes.Length; id++) Act(id, ref heroes[id]);
        }

        public void Rollback(int from)
        {
            Lens.Log.Rollback(from);
            heroes = history[from - 1].Item1;
            open = history[from - 1].Item2;
            history.RemoveRange(from - 1, history.Count - from + 1);
        }

        bool OneIn(int n) => random.Next(n) == 0;

        PEVector3 Way(double length)
        {
            double angle = OneIn(2) ? random.Next(8) * Math.PI / 4 : random.NextDouble() * 2 * Math.PI;
            return PEPhysxLens.FromRaw(new Vec((long)(length * Math.Cos(angle)), 0, (long)(length * Math.Sin(angle))));
        }

        void Act(int id, ref Hero hero)
        {
            if (OneIn(60)) hero = new Hero { Position = PEPhysxLens.FromRaw(homes[id]) }; // a recall sets both positions
            if (OneIn(10)) hero.Input = OneIn(4) ? PEVector3.zero : Way(1024);
            PEVector3 shown = hero.Position;
            if (OneIn(6)) shown += Way(random.Next(100, OneIn(4) ? 20000 : 5000));
            if (OneIn(30))
            {
                hero.Slide = Way(random.Next(100, 1400));
                hero.SlideTicks = random.Next(1, 8);
            }
            if (hero.AirTicks == 0 && OneIn(30))
            {
                hero.AirTicks = random.Next(2, 8);
                shown.y += Map.Half;
            }
            else if (hero.AirTicks > 0 && --hero.AirTicks == 0)
            {
                shown.y -= Map.Half;
            }
            bool slides = hero.SlideTicks > 0;
            if (slides)
            {
                hero.SlideTicks--;
                shown += hero.Slide;
            }
            hero.Position = Move("hero " + id, hero.Position, shown, slides || hero.AirTicks > 0 ? PEVector3.zero : hero.Input);
            Check.Equal(hero.AirTicks > 0 ? 512 : 0, hero.Position.y.ScaledValue, "the height at tick " + Tick);
        }

        PEVector3 Move(string name, PEVector3 position, PEVector3 shown, PEVector3 input)
        {
            List<PEColliderBase> colliders = yard.Colliders.Where((collider, i) => i >= Yard.Gates || (open >> i & 1) == 0).ToList();
            var body = new PECylinderCollider { mPos = position, mRadius = Map.Half };
            Vec from = PEPhysxLens.Raw(position), asked = PEPhysxLens.Raw(shown);
            PEVector3 dir = input, adjust = PEVector3.zero;

            if (cure == Cure.Land) body.mPos = shown = Lens.Land(name, body, colliders, shown);
            Vec landed = cure == Cure.Land ? PEPhysxLens.Raw(shown) : mover.Land(from, Yard.Radius, asked);
            body.mPos += dir * Speed * Match.DT;
            if (cure == Cure.Land) Lens.Move(name, body, colliders, ref dir, ref adjust, Speed, shown);
            else Lens.SweptMove(name, body, colliders, ref dir, ref adjust, Speed, shown);
            if (dir != PEVector3.zero) shown = body.mPos + adjust;

            string where = $"seed {seed}, tick {Tick}, {name} from {from}, asked to be at {asked}, lands at {landed} and ends at {PEPhysxLens.Raw(shown)}: ";
            if (asked.X != from.X || asked.Z != from.Z) JudgeLanding(where, from, asked, landed);
            JudgeMove(where, landed, PEPhysxLens.Raw(shown), input == PEVector3.zero);
            return shown;
        }

        void JudgeLanding(string where, Vec from, Vec asked, Vec landed)
        {
            int gates = yard.OpenFor(open, from), floor = yard.Piece(gates, from.X, from.Z);
            double length = Room.Apart(from, asked), x = (asked.X - from.X) / length, z = (asked.Z - from.Z) / length;
            double along = (landed.X - from.X) * x + (landed.Z - from.Z) * z, aside = (landed.X - from.X) * z - (landed.Z - from.Z) * x;
            Check.True(along >= 0 && along < length + 0.01 && Math.Abs(aside) < 1, where + "it lands on the line, and never goes back");
            Check.True(along == 0 || yard.Depth(open, landed.X, landed.Z) <= Room.Tolerance && yard.Piece(gates, landed.X, landed.Z) == floor,
                where + "it lands on its floor");
            for (double far = length; landed != asked && (far == length || far > along + 32); far -= 16)
            {
                double farX = from.X + far * x, farZ = from.Z + far * z;
                Check.True(yard.Depth(open, farX, farZ) > 0 || yard.Piece(gates, farX, farZ) != floor, where + "no later point is on its floor");
            }
            Stops += landed != asked ? 1 : 0;
            FromGates += gates != open && along > 0 ? 1 : 0;
            Hops += Enumerable.Range(1, 15).Any(i => yard.Depth(gates, from.X + along * i / 16 * x, from.Z + along * i / 16 * z) > 400) ? 1 : 0;
        }

        void JudgeMove(string where, Vec landed, Vec end, bool idle)
        {
            // A body that a gate has closed on is the solver's to get out, to either side.
            bool caught = yard.Depth(open, landed.X, landed.Z) > yard.Depth(-1, landed.X, landed.Z) && yard.Depth(open, landed.X, landed.Z) > Room.Tolerance;
            int gates = caught ? -1 : open;
            Check.True(yard.Piece(gates, landed.X, landed.Z) == yard.Piece(gates, end.X, end.Z), where + "the move keeps to the floor");
            Check.True(caught || (idle ? end == landed : Room.Apart(landed, end) <= 2 * Step), where + "the move begins where the skill landed");
        }
    }
}
