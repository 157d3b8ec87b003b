using System.Collections.Generic;
using System.Linq;
using PEMath;
using PEPhysx;

namespace ContactLens.Tests
{
    // Ten units walk to and fro, and the log goes to a real file, once a frame.
    static class RecorderBenchmarks
    {
        const int Frames = 2000;
        static readonly string[] Names = Enumerable.Range(0, 10).Select(i => "blue-hero-" + i).ToArray();

        public static void Move()
        {
            using (var scratch = new Scratch())
            using (var log = new Recorder(scratch["log"], Tape.Level, null, Tape.DT))
            {
                long tick = 0;
                Vec position = new Vec(-17408, 0, 13000), input = new Vec(724, 0, -724), step = new Vec(240, 0, -240), none = default(Vec);
                Bench.Report("Recording a move", Frames * Names.Length, () =>
                {
                    for (int frame = 0; frame < Frames; frame++, position += step, input = none - input, step = none - step)
                    {
                        log.Tick(++tick);
                        foreach (string name in Names) log.Move(new UnitSnapshot(name, position, 512, 5120), input, position + step, input, none);
                    }
                });
                Check.True(log.IsRecording, "all was written");
            }
        }

        // The difference of the two is what the glue and the recorder add.
        public static void MoveThroughTheGlue()
        {
            using (var scratch = new Scratch())
            {
                Glue("A stand-in's move among 42 colliders", null);
                Glue("The same, recorded through the glue", scratch["log"]);
            }
        }

        static void Glue(string title, string path)
        {
            List<PEColliderBase> level = Enumerable.Range(0, 42).Select(i => (PEColliderBase)new PECylinderCollider { mPos = new PEVector3(i, 0, 0), mRadius = 1 }).ToList();
            PEInt dt = PEPhysxLens.FromRaw(Tape.DT);
            PEVector3 position = new PEVector3(-17, 0, 13), input = PEPhysxLens.FromRaw(new Vec(724, 0, -724));
            var body = new PECylinderCollider { mRadius = 1 };
            long tick = 0;
            using (var lens = new PEPhysxLens(path, level, dt))
            {
                Bench.Report(title, Frames * Names.Length, () =>
                {
                    for (int frame = 0; frame < Frames; frame++, position = body.mPos, input = PEVector3.zero - input)
                    {
                        lens.Log.Tick(++tick);
                        body.mPos = position + input * 5 * dt;
                        foreach (string name in Names)
                        {
                            PEVector3 dir = input, adjust = PEVector3.zero;
                            lens.Move(name, body, level, ref dir, ref adjust, 5, position);
                        }
                    }
                });
                Check.Equal(null, lens.Log.Error);
            }
        }
    }
}
