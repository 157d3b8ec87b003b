using System;
using System.IO;
using System.Linq;

namespace ContactLens.Tests
{
    // The program must read all that the recorder writes, up to each limit. One step past it, the recorder must stop.
    static class RecorderLimitTests
    {
        static readonly Vec None = default(Vec);

        static Shape Box(long scale, long halfX = 1, long axis = 0) => Shape.Box(None, halfX, scale, new Vec(axis == 0 ? scale : axis, 0, 0), new Vec(0, 0, scale));

        static Recorder Open(string path, long? scale, Shape shape, long dt) =>
            scale == null ? new Recorder(path, new[] { shape }, null, dt) : new Recorder(path, new[] { shape }, null, dt, scale.Value);

        static void AssertIsRead(Recorder log, string path)
        {
            log.Dispose();
            string said = Tool.VerifyWithTrouble(path);
            Check.True(said.StartsWith("{\"result\":", StringComparison.Ordinal) && !said.Contains("passed over") && !said.Contains(path + ":"), said + " is a result");
        }

        public static void LinesUpToTheLimitsAreReadAndThosePastThemAreErrors()
        {
            foreach (long? scale in new long?[] { null, 1, 1000, 1L << 32 })
            {
                long one = scale ?? 1024, roam = 1000000 * one;
                var calls = new Action<Recorder, long>[]
                {
                    (log, past) => log.Spawn(new UnitSnapshot("a", new Vec(0, -roam - past, 0), 1, 0)),
                    (log, past) => log.Spawn(new UnitSnapshot("a", None, 100 * one + past, 0)),
                    (log, past) => log.Spawn(new UnitSnapshot("a", None, 1 - past, 0)),
                    (log, past) => log.Spawn(new UnitSnapshot("a", None, 1, -100 * one - past)),
                    (log, past) => log.Moved("a", new Vec(roam + past, 0, 0)),
                    (log, past) => log.Placed("a", new Vec(0, 0, roam + past), 1),
                    (log, past) => log.Test("a", None, 1, "t", Shape.Cylinder(new Vec(roam + past, 0, 0), 0), false),
                    (log, past) => log.Test("a", None, 1, "t", Shape.Cylinder(None, -100000 * one - past), false),
                    (log, past) => log.Test("a", None, 1, "t", Box(one, 1, 2 * one + past), false),
                    (log, past) => Move(log, scale, new Vec(roam + past, 0, 0), None, 1),
                    (log, past) => Move(log, scale, None, None, 100 * one + past),
                    (log, past) =>
                    {
                        var huge = new Vec(long.MinValue, long.MaxValue, 0);
                        if (scale == null) log.Move(new UnitSnapshot("a", None, 1, 0), new Vec(2048, 0, 64 + past), None, huge, huge);
                        else log.Move("a", None, 1, huge, new[] { new MoveContact((int)past, huge), new MoveContact("nobody", None) });
                    },
                    (log, past) => Array.ForEach(Enumerable.Range(0, 1000 + (int)past).ToArray(), key => log.State("a", "key " + key, key)),
                    (log, past) => log.Tick((1L << 62) - 1 + past),
                    (log, past) => log.Confirmed(-(1L << 62) + 1 - past),
                };
                using (var scratch = new Scratch())
                {
                    Recorder all = Open(scratch["log"], scale, Box(one), one);
                    foreach (Action<Recorder, long> call in calls)
                    {
                        Recorder past = Open(scratch["past"], scale, Box(one), one);
                        foreach (Recorder log in new[] { all, past })
                        {
                            log.Spawn(new UnitSnapshot("a", None, 1, 0));
                            call(log, log == past ? 1 : 0);
                        }
                        Check.True(all.Error == null && past.Error != null, $"call {Array.IndexOf(calls, call)} at scale {scale} is at its limit: {all.Error}");
                    }
                    AssertIsRead(all, scratch["log"]);
                }
            }
        }

        static void Move(Recorder log, long? scale, Vec end, Vec input, long radius)
        {
            if (scale == null) log.Move(new UnitSnapshot("a", None, radius, 0), input, end, None, None);
            else log.Move("a", end, radius, input);
        }

        public static void TooManyUnitsOrLinesAreErrors()
        {
            using (var scratch = new Scratch())
            {
                Recorder log = Open(scratch["log"], null, Box(1024), 68);
                for (int i = 0; i < 10000; i++) log.Spawn(new UnitSnapshot("u" + i, None, 1, 0));
                for (int i = 0; i < 90000; i++) log.Event(null, "e", 0);
                Check.Equal(null, log.Error);
                log.Event(null, "e", 0);
                Check.True(log.Error.Message.Contains("100,000 lines"), "it stops");
                AssertIsRead(log, scratch["log"]);

                log = Recorder.InMemory(1, Tape.Level, null, Tape.DT);
                for (int i = 0; i <= 10000; i++) log.Spawn(new UnitSnapshot("u" + i, None, 1, 0));
                Check.True(log.Error.Message.Contains("10,000 units"), "it stops");
            }
        }

        public static void ALevelThatWouldBeRefusedIsAnError()
        {
            const long q32 = 1L << 32;
            Shape[] bad = { Box(q32), Box(1024, 0), Box(1024, 51200001), Box(1024, 1, 920), Box(1024, 1, 1128), Shape.Cylinder(None, 0), Shape.Cylinder(new Vec(0, long.MinValue, 0), 1) };
            foreach (Shape shape in bad) Check.True(Recorder.InMemory(1, new[] { shape }, null, 68).Error.Message.StartsWith("Collider 0 ", StringComparison.Ordinal), "it is named");
            foreach (long dt in new[] { 0, -1, 20481, q32 / 30, long.MaxValue }) Check.True(Recorder.InMemory(1, Tape.Level, null, dt).Error.Message.Contains("scale"), "it hints at the scale");
            foreach (long scale in new[] { 0, -1, q32 + 1, long.MaxValue }) Check.True(Recorder.InMemory(1, null, null, 1, scale).Error != null, "the scale is refused");
            Check.True(Recorder.InMemory(1, null, null, 68).Error != null && Recorder.InMemory(-1, Tape.Level, null, 68).Error != null, "both are errors");
            using (var scratch = new Scratch())
            {
                AssertIsRead(new Recorder(scratch["log"], new[] { Box(1024, 51200000, 921), Box(1024, 1, 1127) }, null, 20480), scratch["log"]);
                AssertIsRead(new Recorder(scratch["log"], new[] { Box(q32), Shape.Cylinder(new Vec(100000 * q32, 0, 0), 1) }, null, 1, q32), scratch["log"]);
            }
        }

        public static void TheMoveOfTheOtherKindOfGameIsAnError()
        {
            Recorder ours = Recorder.InMemory(1, Tape.Level, null, 68), own = Recorder.InMemory(1, Tape.Level, null, 68, 1024);
            ours.Move("a", None, 1);
            own.Move(new UnitSnapshot("a", None, 1, 0), None, None, None, None);
            Check.True(ours.Error != null && own.Error != null, "both stop");
        }

        public static void NamesThatUtf8CannotHoldStayDifferent()
        {
            using (var scratch = new Scratch())
            {
                Recorder log = Open(scratch["log"], null, Box(1024), 68);
                foreach (string name in new[] { "a\ud800", "a\ud801", "a\ufffd" }) log.Spawn(new UnitSnapshot(name, None, 1, 0));
                AssertIsRead(log, scratch["log"]);
            }
        }

        public static void OneRawUnitIsPinnedAtEachScaleWithOrWithoutALevel()
        {
            foreach (long scale in new[] { 1, 1000, 1L << 16, 1L << 32 })
            {
                using (var scratch = new Scratch())
                {
                    for (int off = 0; off < 2; off++)
                    {
                        using (var log = Recorder.ToStream(File.Create(scratch["log" + off]), scale == 1000 ? null : new[] { Box(scale) }, null, scale, scale))
                        {
                            for (int tick = 1; tick <= 3; tick++)
                            {
                                log.Tick(tick);
                                log.Move("a", new Vec(5 * tick * scale + (tick == 3 ? off : 0), 0, 0), scale, "Move.cs", 7);
                            }
                        }
                    }
                    string want = $"{{'result':'differs','tick':3,'unit':'a','field':'pos','a':[{15 * scale},0,0],'b':[{15 * scale + 1},0,0],'at':['Move.cs:7','Move.cs:7']}}";
                    Check.Equal(want.Replace('\'', '"'), Tool.Diff(scratch["log0"], scratch["log1"]));
                }
            }
        }
    }
}
