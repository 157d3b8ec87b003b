using System;
using System.IO;
using System.Linq;

namespace ContactLens.Tests
{
    static class RecorderFileTests
    {
        static Recorder Open(string path) => new Recorder(path, Tape.Level, null, Tape.DT);

        static void Play(Recorder log, int from, int to)
        {
            for (int tick = from; tick <= to; tick++)
            {
                log.Tick(tick);
                for (int line = 0; line < 100; line++) log.State(null, "n", line);
            }
        }

        static int Lines(string text) => text.Count(c => c == '\n');

        public static void AFrameIsOneWrite()
        {
            var tape = new Tape { Writes = 0 };
            Play(tape.Log, 1, 6);
            Check.Equal(5, tape.Writes);
            Check.Equal(500, Lines(tape.Take()));
        }

        public static void AFrameLargerThanTheBufferIsWhole()
        {
            var tape = new Tape();
            int[] numbers = Enumerable.Range(0, 30000).ToArray();
            foreach (int n in numbers) tape.Log.State(null, "键", n);
            tape.Expect(Array.ConvertAll(numbers, n => "{'tick':0,'state':{'键':" + n + "}}"));
        }

        public static void AMoveThatThrewIsWrittenAtOnce()
        {
            var tape = new Tape();
            tape.Log.MoveThrew(new UnitSnapshot("a", default(Vec), 512, 5120), new Vec(1, 0, 2));
            Check.True(tape.Take().EndsWith("\"input\":[1,0,2]}\n", StringComparison.Ordinal), "the move is in the file");
        }

        public static void AFullDiskStopsOnlyTheRecording()
        {
            foreach (int room in new[] { 0, 10, 5000 })
            {
                var tape = new Tape { Room = room };
                Play(tape.Log, 1, 20);
                tape.Log.Dispose();
                Check.Equal("No space left on device", tape.Log.Error.Message);
                Check.Equal(room, tape.Take().Length, "the length of what was kept");
                Check.True(!tape.Log.IsRecording, "it has stopped");
            }
        }

        public static void ABadPathStopsOnlyTheRecording()
        {
            using (var scratch = new Scratch())
            {
                File.WriteAllText(scratch["file"], "");
                foreach (string path in new[] { "", "a\0b", scratch["."], scratch["file/log"] })
                {
                    using (Recorder log = Open(path))
                    {
                        Play(log, 1, 2);
                        Check.True(log.Error != null && !log.IsRecording, path + " is an error");
                    }
                }
            }
        }

        public static void WithNoPathEveryCallDoesNothing()
        {
            using (Recorder log = Open(null))
            {
                RecorderLineTests.Frame(log, 1);
                log.Placed("a", default(Vec), 1);
                Check.True(!log.IsRecording && log.Error == null && log.Warning == null, "nothing is amiss");
            }
        }

        public static void TheFileCanBeReadWhileItIsWritten()
        {
            using (var scratch = new Scratch())
            using (Recorder log = Open(scratch["new folder/日志.jsonl"]))
            {
                Check.Equal(1, Lines(scratch.Read("new folder/日志.jsonl")));
                Play(log, 1, 3);
                Check.Equal(201, Lines(scratch.Read("new folder/日志.jsonl")));
            }
        }

        public static void ARestartedGameStartsAfreshEvenIfTheLastWasNotDisposed()
        {
            using (var scratch = new Scratch())
            using (Recorder first = Open(scratch["log"]))
            {
                Play(first, 1, 9);
                using (var reader = new FileStream(scratch["log"], FileMode.Open, FileAccess.Read, FileShare.ReadWrite))
                using (Recorder second = Open(scratch["log"]))
                {
                    Play(second, 1, 1);
                    Play(first, 10, 12);
                    Check.True(first.Error is IOException && second.Error == null && reader.Length < 1000, "the second has the file");
                }
                Check.Equal(101, Lines(scratch.Read("log")));
                Check.Equal(801, Lines(scratch.Read("log-prev")));
            }
        }

        public static void ARestartKeepsTheLastLogAndAnEmptyFileDoesNotReplaceThat()
        {
            using (var scratch = new Scratch())
            {
                foreach (string old in new[] { "first", "crash", "" })
                {
                    File.WriteAllText(scratch["game.1.jsonl"], old);
                    Open(scratch["game.1.jsonl"]).Dispose();
                }
                Check.Equal("crash", scratch.Read("game.1-prev.jsonl"));
            }
        }

        public static void TimeOutOfOrderStopsTheRecordingAndKeepsWhatWentBefore()
        {
            var mistakes = new Action<Recorder>[]
            {
                log => log.Tick(1999),
                log => log.Rollback(999),
                log => { log.Rollback(1000); log.Rollback(999); },
                log => { log.Confirmed(1990); log.Rollback(1990); },
            };
            foreach (Action<Recorder> mistake in mistakes)
            {
                var tape = new Tape();
                Play(tape.Log, 2000, 2000);
                mistake(tape.Log);
                Check.True(tape.Log.Error is InvalidOperationException, "it is an error");
                Check.True(Lines(tape.Take()) >= 100, "the frame was written");
            }
        }
    }
}
