using System;
using System.Collections.Generic;
using System.IO;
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

        public static void InMemory()
        {
            InMemory("PEPhysx, 15 Hz", 15, false);
            InMemory("Q32.32, 15 Hz", 15, true);
            InMemory("Q32.32, 30 Hz", 30, true);
        }

        // It holds 30 seconds of 50 units. Each of them moves on every tick, and reports a value on every other. No tick is confirmed.
        static void InMemory(string title, int rate, bool own)
        {
            string[] names = Enumerable.Range(0, 50).Select(i => "minion-" + i).ToArray();
            long one = own ? 1L << 32 : 1024, tick = 0;
            var random = new Random(1);
            Vec[] positions = Array.ConvertAll(names, name => new Vec(random.Next(-40, 40) * one, 0, random.Next(-40, 40) * one));
            Vec[] inputs = Enumerable.Range(0, 1024).Select(i => random.NextDouble() * 7).Select(a => new Vec((long)(one * Math.Cos(a)), 0, (long)(one * Math.Sin(a)))).ToArray();
            Vec[] steps = Array.ConvertAll(inputs, input => new Vec(input.X * 5 / rate, 0, input.Z * 5 / rate));
            long before = GC.GetTotalMemory(true);
            Recorder log = own ? Recorder.InMemory(30 * rate, null, null, one / rate, one) : Recorder.InMemory(30 * rate, Tape.Level, null, one / rate);
            Bench.Report(title + ": a line in memory", Frames * names.Length * 3 / 2, () =>
            {
                for (int frame = 0; frame < Frames; frame++)
                {
                    log.Tick(++tick);
                    for (int i = 0; i < names.Length; i++)
                    {
                        // A unit keeps its way for 16 ticks, and later walks it back.
                        int way = (int)(tick / 16 + 20 * i) % inputs.Length;
                        Vec start = positions[i];
                        positions[i] = tick / 16 / inputs.Length % 2 == 0 ? start + steps[way] : start - steps[way];
                        if (own) log.Move(names[i], positions[i], one / 2, inputs[way]);
                        else log.Move(new UnitSnapshot(names[i], start, 512, 5120), inputs[way], positions[i], inputs[way], default(Vec));
                        if ((tick + i & 1) == 0) log.FixedState(names[i], "hp", 6500 * one - (tick & 1023) * one / 3);
                    }
                    log.ChecksumAt(tick);
                }
            });
            Console.WriteLine(FormattableString.Invariant($"{title + ": held",-44} {(GC.GetTotalMemory(true) - before) / 1e6,8:F2} MB"));
            using (var scratch = new Scratch())
            {
                foreach (string name in new[] { "log.jsonl", "log.jsonl.gz" })
                {
                    Bench.Report($"{title}: Save to {name}", 1, () => Check.True(log.Save(scratch[name]), "it is saved"));
                    Console.WriteLine(FormattableString.Invariant($"{title + ": that file",-44} {new FileInfo(scratch[name]).Length / 1e6,8:F2} MB"));
                }
            }
            Check.Equal(null, log.Error?.Message ?? log.Warning);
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
