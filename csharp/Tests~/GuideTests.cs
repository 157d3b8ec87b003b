using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using ContactLens;
using ContactLens.Tests;
using PEMath;
using PEPhysx;

// The code of docs/csharp.md, docs/desync.md and their translations, in the surroundings that a game gives it.
// A Go test in internal/dev/project checks that each block of those pages stands here.
namespace Guide
{
    sealed class GuideTests
    {
        readonly List<PEColliderBase> colliders = ConsoleGame.Map.Build();
        readonly PECylinderCollider collider = new PECylinderCollider { mRadius = 1, mPos = new PEVector3(-3, 0, 0) };
        readonly string unitName = "blue-1";
        readonly PEInt dt = ConsoleGame.Match.DT, speed = 5;
        PEPhysxLens lens;

        PEVector3 LogicPos { get; set; } = new PEVector3(-3, 0, 0);

        public static void APEPhysxGameVerifies()
        {
            using (var scratch = new Scratch())
            {
                var game = new GuideTests();
                game.Play(scratch["log"]);
                Check.Equal(new Vec(-1536, 0, 0), PEPhysxLens.Raw(game.LogicPos), "the place at the gate");
                Check.Equal(Tool.Same, Tool.Verify(scratch["log"]));
            }
        }

        public static void AnyOtherGameVerifies()
        {
            using (var scratch = new Scratch())
            {
                string path = scratch["log"];

                var shapes = new[] { Shape.Box(new Vec(0, 0, 5120), 5120, 512, new Vec(1024, 0, 0), new Vec(0, 0, 1024)) };
                var mover = new Mover(new World(shapes));
                long radius = 512, speed = 5120, dt = 68;
                Vec position = new Vec(0, 0, 0), input = new Vec(0, 0, 1024);
                using (var log = new Recorder(path, shapes, new[] { "north wall" }, dt))
                {
                    for (long tick = 1; tick <= 30; tick++)
                    {
                        log.Tick(tick);
                        var before = new UnitSnapshot("hero", position, radius, speed, swept: true);
                        position = mover.Step(position, radius, speed, dt, input);
                        log.Move(before, input, position, mover.Dir, mover.Adjust);
                    }
                }

                Check.Equal(new Vec(0, 0, 4096), position);
                Check.Equal(Tool.Same, Tool.Verify(path));
            }
        }

        public static void AGameWithItsOwnSolverSavesWhenAsked()
        {
            using (var scratch = new Scratch())
            {
                string path = scratch["log.gz"];
                Shape[] shapes = DesyncSample.Yard.Shapes;
                string[] names = DesyncSample.Yard.Names;
                const long one = 1L << 32, dt = one / 30, radius = one, rawHp = 6500 * one, drawn = 77;
                Vec position = new Vec(2 * one, 0, 0), input = new Vec(-one, 0, 0);
                MoveContact[] contacts = { new MoveContact(0, new Vec(one, 0, 0)) };
                var sent = new HashSet<ulong>();
                Action<int, ulong> SendToServer = (frame, checksum) => sent.Add(checksum);

                var log = Recorder.InMemory(900, shapes, names, dt, scale: 1L << 32);
                for (int frame = 1; frame <= 1000; frame++)
                {
                    bool serverAsks = frame == 990;
                    log.Tick(frame);
                    log.Move("tank", position, radius, input, contacts);
                    log.FixedState("tank", "hp", rawHp);
                    log.Event("tank", "random", drawn);
                    SendToServer(frame, log.ChecksumAt(frame));
                    if (serverAsks) log.Save(path);
                }

                Check.Equal(1000, sent.Count, "the number of different checksums");
                Check.Equal("{\"result\":\"own-solver\"}", Tool.VerifyWithTrouble(path));
            }
        }

        public static void TheLinesForAnotherLanguageAreRead()
        {
            foreach (string page in new[] { "docs/desync.md", "docs/desync.zh-CN.md" })
            {
                using (var scratch = new Scratch())
                {
                    File.WriteAllLines(scratch["log"], File.ReadLines(page).SkipWhile(line => line != "```json").Skip(1).TakeWhile(line => line != "```"));
                    Check.Equal(Tool.Same, Tool.Diff(scratch["log"], scratch["log"]));
                }
            }
        }

        void Play(string path)
        {
            lens = new PEPhysxLens(path, colliders, dt);
            lens.Prepare(collider.mRadius);
            lens.Spawn(unitName, collider, speed, team: "blue");
            for (int frame = 1; frame <= 20; frame++)
            {
                lens.Log.Tick(frame);
                if (frame == 5) Flash(new PEVector3(9, 0, 0));
                if (frame == 6) Recall(new PEVector3(-3, 0, 0));
                if (frame < 10) Move(new PEVector3(1, 0, 0));
                else SweptMove(new PEVector3(1, 0, 0));
                if (frame == 12) Skills(new PEVector3(-4, 0, 0));
                Report(frame, colliders[0], 100, 7);
            }
            Predict(20, 19);
            lens.Log.Gone(unitName);

            lens.Dispose();
            string trouble = lens.Log.Error?.Message ?? lens.Log.Warning;
            if (trouble != null) Console.WriteLine(trouble);

            Check.Equal(null, trouble);
        }

        void Flash(PEVector3 way)
        {
            LogicPos += way;
            lens.Log.Moved(unitName, PEPhysxLens.Raw(LogicPos), "flash");
        }

        void Recall(PEVector3 home)
        {
            Check.Equal(new Vec(-1537, 0, 0), PEPhysxLens.Raw(LogicPos), "the place after a flash and a step at the closed gate");
            collider.mPos = LogicPos = home;
        }

        void Move(PEVector3 dir)
        {
            collider.mPos = LogicPos = lens.Land(unitName, collider, colliders, LogicPos);
            collider.mPos += dir * speed * dt;
            PEVector3 adjust = PEVector3.zero;
            lens.Move(unitName, collider, colliders, ref dir, ref adjust, speed, LogicPos);
            if (dir != PEVector3.zero) LogicPos = collider.mPos + adjust;
            collider.mPos = LogicPos;
        }

        void SweptMove(PEVector3 dir)
        {
            collider.mPos += dir * speed * dt;
            PEVector3 adjust = PEVector3.zero;
            lens.SweptMove(unitName, collider, colliders, ref dir, ref adjust, speed, LogicPos);
            if (dir != PEVector3.zero) LogicPos = collider.mPos + adjust;
            collider.mPos = LogicPos;
        }

        void Skills(PEVector3 target)
        {
            collider.mPos = LogicPos = lens.Dash(collider, colliders, target);
            collider.mPos = LogicPos = lens.Blink(collider, colliders, target);
        }

        void Report(int frame, PEColliderBase bulletBox, int hp, uint seed)
        {
            PEVector3 normal = PEVector3.zero, adjust = PEVector3.zero;
            bool hit = lens.DetectContact(unitName, collider, "arrow", bulletBox, ref normal, ref adjust);
            lens.Log.State(unitName, "hp", hp);
            lens.Log.State(null, "rng", seed);
            Check.True(!hit, "the far wall is missed at tick " + frame);
        }

        void Predict(int firstWrongFrame, int lastFinalFrame)
        {
            lens.Log.Rollback(firstWrongFrame);
            lens.Log.Confirmed(lastFinalFrame);
        }
    }
}
