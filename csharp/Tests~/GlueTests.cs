using System;
using System.Collections.Generic;
using ConsoleGame;
using PEMath;
using PEPhysx;

namespace ContactLens.Tests
{
    static class GlueTests
    {
        static readonly PEVector3 East = new PEVector3(1, 0, 0);

        /// <summary>A body of radius 1/2 on the sample's map, whose gate has its west face at x = −1/2.</summary>
        sealed class Walker
        {
            public readonly List<PEColliderBase> Level = Map.Build();
            public readonly PECylinderCollider Body = new PECylinderCollider { mRadius = Map.Half };
            public readonly PEPhysxLens Lens;
            public PEVector3 Shown;

            public Walker(string path, long x)
            {
                Lens = new PEPhysxLens(path, Level, Match.DT);
                Body.mPos = Shown = PEPhysxLens.FromRaw(new Vec(x, 0, 0));
            }

            public long X => Shown.x.ScaledValue;

            public void Move(PEVector3 dir, bool swept)
            {
                PEVector3 adjust = PEVector3.zero;
                Body.mPos += dir * 5 * Match.DT;
                if (swept) Lens.SweptMove("a", Body, Level, ref dir, ref adjust, 5, Shown);
                else Lens.Move("a", Body, Level, ref dir, ref adjust, 5, Shown);
                if (dir != PEVector3.zero) Shown = Body.mPos + adjust;
                Body.mPos = Shown;
            }
        }

        public static PEColliderBase ColliderOf(Shape s) => s.IsCylinder
            ? new PECylinderCollider { mPos = PEPhysxLens.FromRaw(s.Center), mRadius = PEPhysxLens.FromRaw(s.Radius) }
            : (PEColliderBase)Map.Box(null, PEPhysxLens.FromRaw(s.Center), PEPhysxLens.FromRaw(s.Forward), PEPhysxLens.FromRaw(s.HalfX), PEPhysxLens.FromRaw(s.HalfZ));

        public static void ASweptMoveThatEndsAtRestIsKept()
        {
            using (var scratch = new Scratch())
            {
                var walker = new Walker(scratch["log"], -1124);
                walker.Move(East, true);
                walker.Lens.Dispose();
                Check.Equal(-1024, walker.X);
                Check.True(scratch.Read("log").Contains("\"pos\":[-1024,0,0],\"dir\":[0,0,0]"), "the log has the solver's own dir");
            }
        }

        public static void AnIdleBodyThatIsLiftedOutOfAWallIsKept()
        {
            var walker = new Walker(null, -700);
            walker.Move(PEVector3.zero, true);
            Check.True(Math.Abs(walker.X + 1024) <= 2, walker.X + " is at the gate's face");
        }

        public static void WithNoCureADashHoldsOnlyIfTheNextMoveIsIdleOrBlockedAndVerifySaysSo()
        {
            PEVector3 corner = new PEVector3(12, 0, 7), intoIt = PEPhysxLens.FromRaw(new Vec(724, 0, 724)), target = East * -9;
            Skill(corner, PEVector3.zero, walker => walker.Shown = target, -9216, false);
            Skill(corner, intoIt, walker => walker.Shown = target, -9216, false);
            Skill(corner, East * -1, walker => walker.Shown = target, 12288 - 340, true);
            Skill(corner, East, walker => walker.Shown = walker.Body.mPos = target, -9216 + 340, false);
        }

        static void Skill(PEVector3 from, PEVector3 input, Action<Walker> skill, long endX, bool lost)
        {
            using (var scratch = new Scratch())
            {
                var walker = new Walker(scratch["log"], 0);
                walker.Body.mPos = walker.Shown = from;
                walker.Move(PEVector3.zero, false);
                walker.Lens.Log.Tick(1);
                skill(walker);
                walker.Move(input, false);
                walker.Lens.Dispose();
                Check.Equal(endX, walker.X);
                Check.Equal(Tool.Same, Tool.Verify(scratch["log"]));
                Check.Equal(lost, Tool.VerifyWithTrouble(scratch["log"]).Contains("lost-skill"), "whether verify names a lost skill");
            }
        }

        public static void DashesAndBlinksMeetWhatIsInTheList()
        {
            var walker = new Walker(null, -4096);
            var other = new PECylinderCollider { mPos = East * 3, mRadius = Map.Half };
            Func<long> dash = () => walker.Lens.Dash(walker.Body, walker.Level, East * 4).x.ScaledValue;
            Check.Equal(-1024, dash());
            Func<long> blink = () => walker.Lens.Blink(walker.Body, walker.Level, East * 3).x.ScaledValue;
            Check.Equal(-1024, blink(), "a blink at the closed gate");
            walker.Level[walker.Level.Count - 1] = other;
            Check.Equal(2048, dash());
            Check.Equal(3072, blink(), "a blink on to another unit");
            walker.Level.Remove(other);
            Check.Equal(4096, dash());
        }

        public static void AStrangeColliderIsNamed()
        {
            using (var scratch = new Scratch())
            {
                var walker = new Walker(scratch["log"], -4096);
                walker.Level.Add(Map.Box("ice wall", East * 9, East, 1, 1));
                walker.Move(East, false);
                Check.True(walker.Lens.Log.Warning.Contains("\"ice wall\""), "recording warns");
                Check.True(walker.Lens.Land("a", walker.Body, walker.Level, East * -6) == East * -6, "a landing passes over it");
                Check.True(Check.Throws<ArgumentException>(() => walker.Move(East, true)).Message.Contains("\"ice wall\""), "the swept solver refuses");
                walker.Lens.Dispose();
            }
        }

        public static void ARecordedFrameAllocatesNothing()
        {
            using (var scratch = new Scratch())
            {
                var walker = new Walker(scratch["log"], -4096);
                var other = new PECylinderCollider { mPos = East * -5, mRadius = Map.Half };
                PEColliderBase gate = walker.Level[walker.Level.Count - 1];
                walker.Lens.Spawn("b", other, 5, solid: true);
                walker.Level.Add(other);
                PEVector3 normal = PEVector3.zero, adjust = PEVector3.zero;
                int tick = 0;
                Check.NoAllocation(() =>
                {
                    walker.Lens.Log.Tick(++tick);
                    if (!walker.Level.Remove(gate)) walker.Level.Insert(walker.Level.Count - 1, gate);
                    walker.Move(East, false);
                    walker.Move(East * -1, true);
                    walker.Lens.DetectContact("a", walker.Body, "arrow", gate, ref normal, ref adjust);
                });
                Check.True(walker.Lens.Log.IsRecording && walker.Lens.Log.Warning == null, "all was recorded");
                walker.Lens.Dispose();
            }
        }
    }
}
