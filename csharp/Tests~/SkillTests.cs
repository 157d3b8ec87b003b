using System;
using System.Collections.Generic;
using System.Linq;
using ConsoleGame;
using PEMath;
using PEPhysx;

namespace ContactLens.Tests
{
    /// <summary>Skills through the glue, under both cures.</summary>
    static class SkillTests
    {
        static readonly Cure[] Cures = { Cure.Land, Cure.Swept };
        static readonly Vec North = new Vec(0, 0, 1024), Up = new Vec(0, 512, 0), None = default(Vec);

        /// <summary>A hero of radius 1/2 in a room whose walls are 1 thick. It touches the north one at z = 4096.</summary>
        sealed class Hero
        {
            public readonly List<PEColliderBase> Level = new List<PEColliderBase>
            {
                Map.Box("north", new PEVector3(0, 0, 5), PEPhysxLens.FromRaw(North), 6, Map.Half),
                Map.Box("south", new PEVector3(0, 0, -5), PEPhysxLens.FromRaw(North), 6, Map.Half),
                Map.Box("east", new PEVector3(5, 0, 0), PEPhysxLens.FromRaw(North), Map.Half, 6),
                Map.Box("west", new PEVector3(-5, 0, 0), PEPhysxLens.FromRaw(North), Map.Half, 6),
            };

            public readonly PECylinderCollider Body = new PECylinderCollider { mRadius = Map.Half };
            public readonly PEPhysxLens Lens;
            readonly Cure cure;

            public Hero(Cure cure, long z, string path = null)
            {
                this.cure = cure;
                Lens = new PEPhysxLens(path, Level, Match.DT);
                Body.mPos = PEPhysxLens.FromRaw(new Vec(0, 0, z));
            }

            /// <summary>A skill adds to the shown position, and the move follows.</summary>
            public Vec Frame(Vec skill, Vec input = default(Vec))
            {
                PEVector3 shown = Body.mPos + PEPhysxLens.FromRaw(skill), dir = PEPhysxLens.FromRaw(input), adjust = PEVector3.zero;
                if (cure == Cure.Land) Body.mPos = shown = Lens.Land("a", Body, Level, shown);
                Body.mPos += dir * 5 * Match.DT;
                if (cure == Cure.Land) Lens.Move("a", Body, Level, ref dir, ref adjust, 5, shown);
                else Lens.SweptMove("a", Body, Level, ref dir, ref adjust, 5, shown);
                if (dir != PEVector3.zero) shown = Body.mPos + adjust;
                return PEPhysxLens.Raw(Body.mPos = shown);
            }

            public string Slide(long step) => string.Join(" ", Enumerable.Range(0, 4).Select(i => Frame(new Vec(0, 0, step)).Z));
        }

        public static void AKnockUpAfterAFlashIntoAWallComesDownToTheGround()
        {
            foreach (Cure cure in Cures)
            {
                var hero = new Hero(cure, 0);
                Check.Equal(new Vec(0, 0, 4096), hero.Frame(new Vec(0, 0, 4096 + 256)));
                Check.Equal(new Vec(0, 512, 4096), hero.Frame(Up));
                Check.Equal(new Vec(0, 512, 4096), hero.Frame(None));
                Check.Equal(new Vec(0, 0, 4096), hero.Frame(None - Up));
            }
        }

        public static void AKnockBackIntoAWallComesToRest()
        {
            foreach (Cure cure in Cures) Check.Equal("4096 4096 4096 4096", new Hero(cure, 4000).Slide(302));
        }

        public static void AFastDashStopsAtTheWall()
        {
            foreach (Cure cure in Cures) Check.Equal("3072 4096 4096 4096", new Hero(cure, 1720).Slide(1352));
        }

        public static void ABlinkStaysOnTheMap()
        {
            var hero = new Hero(Cure.Land, 0);
            foreach (long z in new[] { 5500, 9000 })
            {
                Check.Equal(new Vec(0, 0, 4096), PEPhysxLens.Raw(hero.Lens.Blink(hero.Body, hero.Level, PEPhysxLens.FromRaw(new Vec(0, 0, z)))));
            }
        }

        public static void AGameThatSetsBothPositionsIsObeyed()
        {
            foreach (Cure cure in Cures)
            {
                var hero = new Hero(cure, 0);
                hero.Body.mPos = new PEVector3(0, 0, 9);
                Check.Equal(new Vec(0, 0, 9216 + 340), hero.Frame(None, North));
            }
        }

        public static void TheLogHasWhatWasAskedAndWhereItLanded()
        {
            foreach (Cure cure in Cures)
            {
                using (var scratch = new Scratch())
                {
                    var hero = new Hero(cure, 0, scratch["log"]);
                    Check.Equal(new Vec(0, 0, 4096 - 340), hero.Frame(new Vec(0, 0, 9000), None - North));
                    hero.Lens.Dispose();
                    string lines = "'moved':[0,0,9000]}\n{'tick':0,'unit':'a','moved':[0,0,4096],'why':'land'}\n{'tick':0,'unit':'a','start':[0,0,4096],";
                    Check.True(Tape.WithoutPlaces(scratch.Read("log")).Contains(lines.Replace('\'', '"')), scratch.Read("log"));
                    Check.Equal(Tool.Same, Tool.VerifyWithTrouble(scratch["log"]));
                }
            }
        }

        public static void ALandingAllocatesNothingOnceItsRadiusIsPrepared()
        {
            using (var scratch = new Scratch())
            {
                foreach (Cure cure in Cures)
                {
                    var hero = new Hero(cure, 0, scratch["log" + cure]);
                    PEColliderBase west = hero.Level[3];
                    Check.NoAllocation(() =>
                    {
                        if (!hero.Level.Remove(west)) hero.Level.Add(west);
                        hero.Body.mPos = PEPhysxLens.FromRaw(new Vec(4200, 0, 4200));
                        hero.Frame(new Vec(-1000, 0, 9000));
                    });
                    hero.Body.mRadius = 1;
                    hero.Lens.Prepare(1);
                    long before = Check.BytesAllocated();
                    hero.Frame(new Vec(-2000, 0, -20000));
                    Check.Equal(before, GC.GetAllocatedBytesForCurrentThread(), "the bytes after the first landing of another radius");
                    hero.Lens.Dispose();
                }
            }
        }

        /// <summary>With a number after its name, it plays that many yards.</summary>
        public static void RandomSkillsKeepToTheFloor()
        {
            int hops = 0, stops = 0, fromGates = 0;
            for (int seed = 1; seed <= (Runner.Arguments.Length > 0 ? int.Parse(Runner.Arguments[0]) : 3); seed++)
            {
                var yard = new Yard(seed);
                foreach (Cure cure in Cures)
                {
                    SkillGame game = PlayWithAndWithoutRollbacks(yard, cure, seed);
                    hops += game.Hops;
                    stops += game.Stops;
                    fromGates += game.FromGates;
                }
            }
            Check.True(hops > 0 && stops > 0 && fromGates > 0, "the yards test enough");
            Console.WriteLine($"Random skills: {hops} hopped a wall, {stops} fell short, {fromGates} left a gate that had closed on the unit");
        }

        static SkillGame PlayWithAndWithoutRollbacks(Yard yard, Cure cure, int seed)
        {
            using (var scratch = new Scratch())
            {
                SkillGame straight = new SkillGame(scratch["a"], yard, cure, seed), rolled = new SkillGame(scratch["b"], yard, cure, seed);
                var random = new Random(seed);
                while (straight.Tick < 600)
                {
                    straight.Frame();
                    if (random.Next(10) == 0)
                    {
                        for (int ahead = random.Next(1, 8); ahead > 0; ahead--) rolled.Frame(true);
                        rolled.Rollback(straight.Tick);
                    }
                    rolled.Frame();
                }
                foreach (Recorder log in new[] { straight.Lens.Log, rolled.Lens.Log })
                {
                    log.Dispose();
                    Check.Equal(null, log.Error?.Message ?? log.Warning);
                }
                Check.Equal(Tool.Same, Tool.Diff(scratch["a"], scratch["b"]));
                string said = Tool.VerifyWithTrouble(scratch["b"]);
                Check.True(said.StartsWith("{\"result\":\"same\"", StringComparison.Ordinal) && !new[] { "escape", "lost-skill" }.Any(said.Contains), said);
                return straight;
            }
        }
    }
}
