using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text.RegularExpressions;

namespace ContactLens.Tests
{
    static class RecorderMemoryTests
    {
        static readonly Vec East = new Vec(1024, 0, 0), None = default(Vec);

        static Recorder Open(int ticks) => Recorder.InMemory(ticks, Tape.Level, null, Tape.DT);

        static long TickOf(string line) => long.Parse(line.Substring(8, line.IndexOf(',') - 8));

        static string[] Saved(Recorder log, string path)
        {
            Check.True(log.Save(path), "it is saved: " + log.Error);
            return File.ReadAllLines(path);
        }

        static void Expect(IEnumerable<string> lines, params string[] want) =>
            Check.Equal(string.Join("\n", want).Replace('\'', '"'), Tape.WithoutPlaces(string.Join("\n", lines)), "the log");

        public static void AnExcerptBeginsWithWhatStood()
        {
            using (var scratch = new Scratch())
            {
                Recorder log = Open(2);
                log.Spawn(new UnitSnapshot("gone", None, 512, 5120));
                log.State("b", "hp", 1);
                log.Spawn(new UnitSnapshot("a", None, 512, 5120), "blue", true);
                log.Spawn(new UnitSnapshot("b", East, 512, 5120));
                log.Move(new UnitSnapshot("a", None, 600, 0, true), East, None, None, None);
                log.Moved("a", East, "dash");
                log.FixedState("a", "hp", 2048);
                log.State(null, "rng", 7);
                log.Switch(1, false);
                log.Gone("gone");
                for (int tick = 1; tick <= 5000; tick++)
                {
                    log.Tick(tick);
                    log.State(null, "rng", tick);
                }
                log.Confirmed(4998);
                string[] lines = Saved(log, scratch["log"]);
                Check.True(lines[0].StartsWith("{\"contactlens\":2,\"excerpt\":4997,\"level\":", StringComparison.Ordinal), lines[0] + " is the header of an excerpt");
                Expect(lines.Skip(1),
                    "{'tick':4997,'collider':1,'active':false}",
                    "{'tick':4997,'unit':'a','spawn':[0,0,0],'radius':600,'speed':0,'team':'blue','solid':true,'solver':'swept'}",
                    "{'tick':4997,'unit':'a','moved':[1024,0,0],'why':'dash'}",
                    "{'tick':4997,'unit':'a','state':{'hp':2048},'fixed':true}",
                    "{'tick':4997,'unit':'b','spawn':[1024,0,0],'radius':512,'speed':5120}",
                    "{'tick':4997,'unit':'b','state':{'hp':1}}",
                    "{'tick':4997,'state':{'rng':4997}}",
                    "{'tick':4998,'state':{'rng':4998}}",
                    "{'tick':4999,'state':{'rng':4999}}",
                    "{'tick':5000,'state':{'rng':5000}}",
                    "{'confirmed':4998}");
            }
        }

        // Three clients play one match: one straight to a file, and two with wrong guesses and rollbacks, to a file and in memory.
        // The program reads a few of the excerpts, or all with the argument "all".
        public static void AnExcerptOfAnyTickVerifiesAndEqualsTheWholeLog()
        {
            const int ticks = 1250, held = 9;
            using (var scratch = new Scratch())
            {
                UnrulyGame straight = new UnrulyGame(scratch["whole"], 4), rolled = new UnrulyGame(scratch["rolled"], 4), phone = new UnrulyGame(held, 4);
                var checksums = new List<ulong> { straight.Lens.Log.ChecksumAt(0) };
                while (straight.Tick < ticks)
                {
                    straight.Frame();
                    checksums.Add(straight.Lens.Log.ChecksumAt(straight.Tick));
                }
                straight.Lens.Dispose();
                ILookup<long, string> whole = File.ReadLines(scratch["whole"]).Skip(1).ToLookup(TickOf);
                var random = new Random(4);
                Action<Action<UnrulyGame>> both = act => Array.ForEach(new[] { rolled, phone }, act);
                for (int tick = 1; tick <= ticks; tick++)
                {
                    bool read = tick % 307 == 4;
                    if (read || random.Next(4) == 0)
                    {
                        for (int ahead = random.Next(1, 2 * held); ahead > 0; ahead--) both(game => game.Frame(true));
                        rolled.Lens.Log.Flush();
                        if (read) AssertEqualsWholeLog(phone.Lens.Log, scratch["guess.gz"], scratch["rolled"]);
                        both(game => game.Rollback(tick));
                    }
                    both(game => game.Frame());
                    both(game => Check.Equal(checksums[tick], game.Lens.Log.ChecksumAt(tick), "the checksum of tick " + tick));
                    int earlier = Math.Max(0, tick - random.Next(980));
                    Check.Equal(checksums[earlier], phone.Lens.Log.ChecksumAt(earlier), $"the checksum of tick {earlier} on tick {tick}");

                    IEnumerable<string> saved = Saved(phone.Lens.Log, scratch["part"]).Where(line => line.StartsWith("{\"tick", StringComparison.Ordinal) && TickOf(line) >= tick - held);
                    Check.True(saved.SequenceEqual(Enumerable.Range(tick - held, held + 1).SelectMany(t => whole[t])), $"the excerpt of tick {tick} has the whole log's lines");
                    if (read || Runner.Arguments.Contains("all")) AssertEqualsWholeLog(phone.Lens.Log, scratch["part.gz"], tick > held + 1 ? scratch["whole"] : scratch["part"]);
                }
                rolled.Lens.Dispose();
                Check.Equal(null, phone.Lens.Log.Error?.Message ?? phone.Lens.Log.Warning);
            }
        }

        static void AssertEqualsWholeLog(Recorder log, string path, string whole)
        {
            Check.True(log.Save(path), "it is saved");
            Check.Equal(Tool.Same, Tool.Verify(path));
            Check.Equal(Tool.Same, Tool.Diff(whole, path).Split('\n')[0]);
        }

        public static void AnExcerptOfRandomCallsWithAnOwnSolverEqualsTheWholeLog()
        {
            const long scale = 1000;
            var calls = new Action<Recorder, string, int>[]
            {
                (log, unit, n) => log.Spawn(new UnitSnapshot(unit, new Vec(n, 0, 0), 1 + n, n % 3), "team " + n % 2, n % 2 == 0),
                (log, unit, n) => log.Gone(unit),
                (log, unit, n) => log.Move(unit, new Vec(n % 3, 0, 0), 1 + n % 2),
                (log, unit, n) => log.Move(unit, new Vec(0, n, 0), 1, East, new[] { new MoveContact(n % 2, East), new MoveContact("a", None) }),
                (log, unit, n) => log.Moved(unit, new Vec(n % 3, 0, 0), "dash"),
                (log, unit, n) => log.Landed(unit, None, 1, East, new Vec(n, 0, 0)),
                (log, unit, n) => log.Test(unit, new Vec(n % 3, 0, 0), 1, "arrow", Tape.Level[n % 2], n % 5 == 0),
                (log, unit, n) => log.FixedState(unit, "key " + n % 3, n),
                (log, unit, n) => log.State(n % 2 == 0 ? unit : null, "key " + n % 3, "text " + n),
                (log, unit, n) => log.Event(unit, "cast", n),
                (log, unit, n) => log.Switch(n % 2, n % 3 == 0),
            };
            using (var scratch = new Scratch())
            using (var toFile = new Recorder(scratch["whole"], Tape.Level, null, 50, scale))
            {
                Recorder inMemory = Recorder.InMemory(3, Tape.Level, null, 50, scale);
                var random = new Random(1);
                long tick = 0;
                for (int step = 1; step <= (Runner.Arguments.Contains("all") ? 150000 : 15000); step++)
                {
                    int call = random.Next(calls.Length + 2), n = random.Next(1000);
                    string unit = "abcd".Substring(random.Next(4), 1);
                    bool back = call >= calls.Length && n < 100 && tick > 9;
                    if (call >= calls.Length) tick += back ? -(n % 9) : n % 3;
                    foreach (Recorder log in new[] { toFile, inMemory })
                    {
                        if (call < calls.Length) calls[call](log, unit, n);
                        else if (back) log.Rollback(tick);
                        else log.Tick(tick);
                    }
                    if (step % 1500 != 0) continue;
                    toFile.Flush();
                    Check.True(toFile.ChecksumAt(tick) == inMemory.ChecksumAt(tick) && inMemory.Save(scratch["part"]), "they agree");
                    Check.True(Tool.Verify(scratch["part"]).StartsWith("{\"result\":", StringComparison.Ordinal), "the excerpt is read");
                    Check.Equal(Tool.Same, Tool.Diff(scratch["whole"], scratch["part"]).Split('\n')[0]);
                }
            }
        }

        static void Walk(Recorder log, int from, int to, int wrongTick = 0)
        {
            for (int tick = from; tick <= to; tick++)
            {
                log.Tick(tick);
                log.Move(new UnitSnapshot("a", new Vec(-340 * tick, 0, 0), 512, 5120), None - East, new Vec(-340 * (tick + 1), 0, 0), None - East, None);
                log.State("a", "hp", tick == wrongTick ? -1 : tick);
            }
        }

        public static void ASaveInMidFrameOrJustAfterARollbackEqualsTheWholeLog()
        {
            using (var scratch = new Scratch())
            {
                using (var whole = new Recorder(scratch["whole"], Tape.Level, null, Tape.DT))
                {
                    Walk(whole, 1, 2100);
                }
                Recorder log = Open(50);
                Walk(log, 1, 2500, 1500);
                log.Rollback(1500);
                Check.Equal(50, Saved(log, scratch["part"]).Count(line => line.Contains("\"pos\"")), "the number of moves");
                AssertEqualsWholeLog(log, scratch["part"], scratch["whole"]);
                log.Move(new UnitSnapshot("a", new Vec(-340 * 1500, 0, 0), 512, 5120), None - East, new Vec(-340 * 1501, 0, 0), None - East, None);
                AssertEqualsWholeLog(log, scratch["part"], scratch["whole"]);
            }
        }

        public static void ALineThatIsMissingFromTheLastTickCountsOnceThatIsWhole()
        {
            foreach (Action<Recorder> end in new Action<Recorder>[] { log => log.ChecksumAt(40), log => log.Tick(41), log => log.Confirmed(40) })
            {
                using (var scratch = new Scratch())
                {
                    foreach (string name in new[] { "sound", "odd" })
                    {
                        Recorder log = Open(10);
                        Walk(log, 1, 40);
                        if (name == "sound") log.State("a", "hp", 0);
                        end(log);
                        Check.True(log.Save(scratch[name]), "it is saved");
                    }
                    Check.Equal("{'result':'differs','tick':40,'unit':'a','field':'state.hp','a':0,'b':40}".Replace('\'', '"'),
                        Tape.WithoutPlaces(Tool.Diff(scratch["sound"], scratch["odd"])));
                }
            }
        }

        public static void BothRunsOfARepeatAreSavedAndCompared()
        {
            foreach (int wrongTick in new[] { 0, 1190 })
            {
                using (var scratch = new Scratch())
                {
                    Recorder inMemory = Open(30), toFile = new Recorder(scratch["whole"], Tape.Level, null, Tape.DT), once = Open(30);
                    Walk(once, 1, 1200);
                    foreach (Recorder log in new[] { inMemory, toFile })
                    {
                        for (int tick = 1; tick <= 1200; tick++)
                        {
                            Walk(log, tick, tick);
                            int from = Math.Max(1, tick - 3);
                            if (tick % 7 == 0) log.Rollback(from);
                            else log.Repeat(from);
                            Walk(log, from, tick, tick == wrongTick + 1 ? wrongTick : 0);
                        }
                        Check.Equal(once.ChecksumAt(1200), log.ChecksumAt(1200), "the checksum of what stands");
                        log.Dispose();
                    }
                    Check.True(inMemory.Save(scratch["part"]), "it is saved once disposed");
                    foreach (string said in new[] { Tool.Verify(scratch["part"]), Tool.Verify(scratch["whole"]) })
                    {
                        Check.True(wrongTick == 0 ? said == Tool.Same : said.Contains("\"tick\":1190,\"unit\":\"a\",\"field\":\"state.hp\""), said + " is right");
                    }
                }
            }
        }

        public static void EveryDifferenceButThePlaceInTheCodeChangesTheChecksum()
        {
            var calls = new Action<Recorder>[]
            {
                log => { },
                log => log.State("a", "hp", 0),
                log => log.State("a", "hp", long.MinValue),
                log => log.State("a", "mp", 0),
                log => log.State("b", "hp", 0),
                log => log.State(null, "hp", 0),
                log => log.State("a", "hp", false),
                log => log.State("a", "hp", ""),
                log => log.State("a", "hp", "0"),
                log => log.State("a", "hp", new long[0]),
                log => log.State("a", "hp", new long[1]),
                log => log.Event("a", "hp", 0),
                log => { log.Tick(1); log.Event("a", "hp", 0); },
                log => { log.Event("a", "x", 0); log.Event("a", "y", 0); },
                log => { log.Event("a", "y", 0); log.Event("a", "x", 0); },
                log => log.Moved("a", East),
                log => log.Moved("a", East, "dash"),
                log => log.Test("a", None, 512, "arrow", Tape.Level[0], true),
                log => log.Test("a", None, 512, "arrow", Tape.Level[0], false),
                log => log.Move(new UnitSnapshot("a", None, 512, 5120), East, East, East, None),
                log => log.Move(new UnitSnapshot("a", None, 512, 5120), East, East, East, new Vec(0, 0, 1)),
                log => log.Switch(0, false),
                log => log.Gone("a"),
            };
            Func<Action<Recorder>, ulong> checksum = call =>
            {
                Recorder log = Open(1);
                log.Spawn(new UnitSnapshot("a", None, 512, 5120));
                call(log);
                log.Tick(9);
                return log.ChecksumAt(5);
            };
            Check.Equal(calls.Length, calls.Select(checksum).Distinct().Count(), "the number of checksums");
            Check.Equal(checksum(calls[1]), checksum(log => log.State("a", "hp", 0, "Other.cs", 1)));
            Check.True(Open(1).ChecksumAt(0) != Recorder.InMemory(1, Tape.Level.Take(1).ToList(), null, Tape.DT).ChecksumAt(0), "the level counts");
        }

        // Clients of two releases, or on two systems, must agree.
        public static void TheChecksumIsPinned()
        {
            Recorder log = Open(1);
            Walk(log, 1, 3);
            log.State("a", "buff", "晕");
            Check.Equal(11531177457504703245UL, log.ChecksumAt(3));
        }

        public static void ATickThatIsNotHeldHasNoChecksum()
        {
            Recorder log = Open(10);
            Walk(log, 1, 2900);
            log.Confirmed(2900);
            Check.True(log.ChecksumAt(1900) != 0 && log.Warning == null, "the last 1,000 have one");
            foreach (long tick in new[] { -1, 1, 2901, long.MinValue }) Check.Equal(0UL, log.ChecksumAt(tick));
            Check.True(log.Warning.Contains("checksum"), "it warns");
        }

        public static void OnceItIsFullItAllocatesNothing()
        {
            Recorder log = Open(100);
            string[] names = Enumerable.Range(0, 40).Select(i => "unit-" + i).ToArray();
            long tick = 0;
            Action frames = () =>
            {
                for (int frame = 0; frame < 1300; frame++)
                {
                    log.Tick(++tick);
                    if (frame % 50 == 49) log.Rollback(tick -= 5);
                    foreach (string name in names)
                    {
                        log.State(name, "hp", frame % 10);
                        log.Move(new UnitSnapshot(name, None, 512, 5120), East, None, None, None);
                    }
                    log.Gone(names[frame % names.Length]);
                    Check.True(log.ChecksumAt(tick) != 0, "there is a checksum");
                }
            };
            frames();
            Check.NoAllocation(frames, 2);
        }

        public static void ASaveIsGzippedByItsNameAndKeepsTheOneBefore()
        {
            using (var scratch = new Scratch())
            {
                Recorder log = Open(10);
                Walk(log, 1, 20);
                Check.True(log.Save(scratch["v1.2/p.jsonl.GZ"]), "it is saved");
                byte[] first = File.ReadAllBytes(scratch["v1.2/p.jsonl.GZ"]);
                Walk(log, 21, 30);
                Check.True(log.Save(scratch["v1.2/p.jsonl.GZ"]) && log.Save(scratch["p"]), "it is saved again");
                Check.True(first.SequenceEqual(File.ReadAllBytes(scratch["v1.2/p-prev.jsonl.GZ"])), "the first is kept");
                using (var reader = new StreamReader(new GZipStream(File.OpenRead(scratch["v1.2/p.jsonl.GZ"]), CompressionMode.Decompress)))
                {
                    Check.Equal(scratch.Read("p"), reader.ReadToEnd());
                }
            }
        }

        public static void AFailedSaveSaysWhyAndRecordingGoesOn()
        {
            using (var scratch = new Scratch())
            {
                Recorder log = Open(10);
                foreach (string path in new[] { null, "", "a\0b", scratch["."] }) Check.True(!log.Save(path) && log.Error != null && log.IsRecording, path + " fails");
                Walk(log, 1, 20);
                Check.True(log.ChecksumAt(20) != 0 && log.Save(scratch["log"]) && log.Error == null, "it has gone on");
                log.Tick(3);
                Check.True(log.ChecksumAt(20) == 0 && log.Save(scratch["log"]) && log.Error != null, "what went before an error can be saved");
                Check.Equal(Tool.Same, Tool.Verify(scratch["log"]));
            }
        }

        public static void ManyUnitsAndLongValuesComeBackAsAFileHasThem()
        {
            using (var scratch = new Scratch())
            {
                Recorder inMemory = Open(5), toFile = new Recorder(scratch["whole"], Tape.Level, null, Tape.DT);
                foreach (Recorder log in new[] { inMemory, toFile })
                {
                    for (int i = 0; i < 900; i++)
                    {
                        log.Tick(i / 300);
                        log.Spawn(new UnitSnapshot("unit " + i, None, 512, 5120), "team " + i);
                        log.State("unit " + i, "key " + i, "text " + i, $"C:\\game\\{i}.cs", -i);
                        if (i % 9 == 0) log.State(null, "list", Enumerable.Repeat(i % 2 == 0 ? long.MinValue : 0, i % 2 == 0 ? 195 : 2047).ToArray());
                    }
                    log.Dispose();
                    Check.Equal(null, log.Error?.Message ?? log.Warning);
                }
                Check.True(Saved(inMemory, scratch["part"]).SequenceEqual(File.ReadLines(scratch["whole"])), "the files are the same");
                Check.True(Regex.IsMatch(scratch.Read("part"), "\"at\":\"7.cs:-7\""), "a folder of Windows is left out");
            }
        }
    }
}
