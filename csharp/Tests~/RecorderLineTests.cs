using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace ContactLens.Tests
{
    static class RecorderLineTests
    {
        static readonly Vec East = new Vec(1024, 0, 0), None = default(Vec), Home = new Vec(-7, 0, 9);
        static readonly long[] Items = { 3, -4 };

        // Every kind of line. It leaves no unit, so that it can be repeated.
        public static void Frame(Recorder log, long tick)
        {
            log.Tick(tick);
            log.Spawn(new UnitSnapshot("a", Home, 512, 5120), "blue", true);
            log.Move(new UnitSnapshot("a", Home, 600, -1, true), East, Home, None, new Vec(-1, 0, 0));
            log.Moved("a", None, "flash");
            log.Test("a", Home, 600, "arrow", Tape.Level[0], false);
            log.Test("a", Home, 600, "stomp", Tape.Level[1], true);
            log.State("a", "hp", -5);
            log.State("a", "dead", true);
            log.State("a", "buff", "晕");
            log.State("a", "aim", Home);
            log.State("a", "items", Items);
            log.State(null, "rng", ulong.MaxValue);
            log.FixedState("a", "mp", 1536);
            log.FixedState(null, "wind", East);
            log.Event("nobody", "cast", 3);
            log.FixedEvent(null, "damage", -512);
            log.Switch(1, false);
            log.MoveThrew(new UnitSnapshot("a", Home, 600, -1, true) { Shown = None }, East);
            log.Gone("a");
            log.Rollback(tick);
            log.Confirmed(tick - 1);
        }

        public static void EveryKindOfLine()
        {
            var tape = new Tape();
            Frame(tape.Log, 12);
            tape.Expect(
                "{'tick':12,'unit':'a','spawn':[-7,0,9],'radius':512,'speed':5120,'team':'blue','solid':true}",
                "{'tick':12,'unit':'a','speed':-1,'radius':600,'solver':'swept','input':[1024,0,0],'pos':[-7,0,9],'dir':[0,0,0],'adjust':[-1,0,0]}",
                "{'tick':12,'unit':'a','moved':[0,0,0],'why':'flash'}",
                "{'tick':12,'unit':'a','test':'arrow','box':{'center':[0,0,5120],'half':[5120,512],'right':[1024,0,0],'forward':[0,0,1024]},'hit':false}",
                "{'tick':12,'unit':'a','test':'stomp','cylinder':{'center':[2048,0,0],'radius':1024},'hit':true}",
                "{'tick':12,'unit':'a','state':{'hp':-5}}",
                "{'tick':12,'unit':'a','state':{'dead':true}}",
                "{'tick':12,'unit':'a','state':{'buff':'晕'}}",
                "{'tick':12,'unit':'a','state':{'aim':[-7,0,9]}}",
                "{'tick':12,'unit':'a','state':{'items':[3,-4]}}",
                "{'tick':12,'state':{'rng':18446744073709551615}}",
                "{'tick':12,'unit':'a','state':{'mp':1536},'fixed':true}",
                "{'tick':12,'state':{'wind':[1024,0,0]},'fixed':true}",
                "{'tick':12,'unit':'nobody','event':'cast','data':3}",
                "{'tick':12,'event':'damage','data':-512,'fixed':true}",
                "{'tick':12,'collider':1,'active':false}",
                "{'tick':12,'unit':'a','input':[1024,0,0]}",
                "{'tick':12,'unit':'a','gone':true}",
                "{'rollback':12}",
                "{'confirmed':11}");
            Check.Equal(null, tape.Log.Warning);
        }

        public static void ALineSaysWhereItWasWritten()
        {
            var tape = new Tape();
            Frame(tape.Log, 12);
            tape.Log.Flush();
            string[] source = File.ReadAllLines("csharp/Tests~/RecorderLineTests.cs");
            string calls = string.Join(" ", Regex.Matches(tape.Take(), "\"at\":\"RecorderLineTests.cs:([0-9]+)\"").Cast<Match>()
                .Select(place => source[int.Parse(place.Groups[1].Value) - 1].Split('.', '(')[1]));
            Check.Equal("Spawn Moved Test Test State State State State State State FixedState FixedState Event FixedEvent Gone", calls);
        }

        public static void StateMayComeBeforeItsUnit()
        {
            var tape = new Tape();
            tape.Log.State("a", "hp", 9);
            tape.Log.Tick(1);
            tape.Log.State("a", "mp", 4);
            tape.Log.Move(new UnitSnapshot("a", Home, 512, 5120), None, Home, None, None);
            tape.Log.Rollback(1);
            tape.Log.Spawn(new UnitSnapshot("a", Home, 512, 5120));
            tape.Log.Dispose();
            const string spawn = "{'tick':1,'unit':'a','spawn':[-7,0,9],'radius':512,'speed':5120}", hp = "{'tick':1,'unit':'a','state':{'hp':9}}";
            tape.Expect(spawn, hp, "{'tick':1,'unit':'a','state':{'mp':4}}", "{'rollback':1}", spawn, hp);
            Check.Equal(null, tape.Log.Warning);
        }

        public static void TheChangesOfAUnitThatNeverAppearsAreEvents()
        {
            var tape = new Tape();
            tape.Log.State("tower", "hp", 9);
            tape.Log.State("tower", "hp", 8);
            tape.Log.Dispose();
            tape.Expect("{'tick':0,'unit':'tower','event':'hp','data':8}");
            Check.True(tape.Log.Warning.Contains("\"tower\""), "it warns");
        }

        public static void AGameWithItsOwnSolverWritesItsOwnNumbers()
        {
            var stream = new MemoryStream();
            using (var log = Recorder.ToStream(stream, new[] { Shape.Cylinder(new Vec(1600, 0, -250), 500) }, null, 50, 1000))
            {
                log.Move("a", Home, 400);
                log.Move("a", Home, 400, None);
                log.Move("a", East, 401);
                log.Move("a", East, 401, Home, new[] { new MoveContact(0, East), new MoveContact("b", Home) });
                log.Moved("a", None);
                log.Test("a", None, 401, "stomp", Tape.Level[1], true);
            }
            Check.Equal(string.Join("\n",
                "{'contactlens':2,'solver':'own','scale':1000,'level':{'version':1,'dt':0.0498046875,'player':{'radius':0.5,'speed':5}," +
                "'colliders':[{'type':'cylinder','center':[1.599609375,-0.25],'radius':0.5}]}}",
                "{'tick':0,'unit':'a','spawn':[-7,0,9],'radius':400}",
                "{'tick':0,'unit':'a','radius':401,'pos':[1024,0,0]}",
                "{'tick':0,'unit':'a','input':[-7,0,9],'pos':[1024,0,0],'contacts':[{'collider':0,'normal':[1024,0,0]},{'unit':'b','normal':[-7,0,9]}]}",
                "{'tick':0,'unit':'a','moved':[0,0,0]}",
                "{'tick':0,'unit':'a','pos':[0,0,0]}",
                "{'tick':0,'unit':'a','test':'stomp','cylinder':{'center':[2048,0,0],'radius':1024},'hit':true}\n").Replace('\'', '"'),
                Tape.WithoutPlaces(Encoding.UTF8.GetString(stream.ToArray())));
        }

        public static void NoLineAllocates()
        {
            using (var scratch = new Scratch())
            using (var log = new Recorder(scratch["log"], Tape.Level, null, Tape.DT))
            {
                long tick = 0;
                Check.NoAllocation(() => Frame(log, ++tick));
                Check.True(log.IsRecording && log.Warning == null, "every line was written");
            }
        }

        public static void EveryCultureWritesTheSame()
        {
            var odd = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            odd.NumberFormat.NegativeSign = "−";
            odd.NumberFormat.NumberDecimalSeparator = ",";
            CultureInfo usual = CultureInfo.CurrentCulture;
            try
            {
                CultureInfo.CurrentCulture = odd;
                Check.Equal("−0,5", (-0.5).ToString());
                EveryKindOfLine();
                TheHeaderIsTheOneThatGoReadsBack();
            }
            finally
            {
                CultureInfo.CurrentCulture = usual;
            }
        }

        // A Go test in internal/dev/project reads the same file, and expects these raw values.
        public static void TheHeaderIsTheOneThatGoReadsBack()
        {
            Shape[] shapes =
            {
                Shape.Box(new Vec(-1, 1536, 102399999), 1, 51199999, new Vec(-1023, 3, 30), new Vec(-30, 0, -1023)),
                Shape.Cylinder(new Vec(-102400000, 0, 1023), 513),
                Shape.Cylinder(None, 1),
            };
            var stream = new MemoryStream();
            Recorder.ToStream(stream, shapes, new[] { "墙 \"#1\": \\\n\u0085\u2028😀\ud800", "null" }, 67).Dispose();
            Check.Equal(File.ReadAllText("csharp/Tests~/header.jsonl"), Encoding.UTF8.GetString(stream.ToArray()), "the header");
        }

        public static void NumbersAndDecimalsAreExact()
        {
            var edges = Enumerable.Range(0, 63).SelectMany(bit => new[] { (1L << bit) - 1, 1L << bit })
                .Concat(Enumerable.Range(0, 19).Select(power => (long)Math.Pow(10, power)).SelectMany(n => new[] { n - 1, n }));
            foreach (long value in Enumerable.Range(0, 2100).Select(n => (long)n).Concat(edges).SelectMany(n => new[] { n, -n }).Concat(new[] { long.MinValue }))
            {
                string digits = value.ToString(CultureInfo.InvariantCulture);
                Check.Equal(digits, Spell(json => json.Number(value)));
                Check.Equal(digits.Length, Digits.Width(value));
                Check.Equal(value / 1024m, decimal.Parse(Spell(json => json.Decimal(value)), CultureInfo.InvariantCulture));
            }
        }

        public static void LongNamesAreCutAndStayDifferent()
        {
            foreach (string piece in new[] { "a", "é", "墙", "😀" })
            {
                string fits = string.Concat(Enumerable.Repeat(piece, 256 / Encoding.UTF8.GetByteCount(piece)));
                Check.Equal('"' + fits + '"', Spell(json => json.Name(fits)));
                string one = Spell(json => json.Name(fits + "11")), other = Spell(json => json.Name(fits + "12"));
                Check.True(one != other && Encoding.UTF8.GetByteCount(one) <= 258 && !one.Contains("\ufffd"), one + " is short, whole and its own");
            }
        }

        public static void WhatWouldSpoilTheLogIsLeftOutWithAWarning()
        {
            var mistakes = new Action<Recorder>[]
            {
                log => log.Gone("nobody"),
                log => log.Moved("nobody", Home),
                log => log.Placed("nobody", Home, 1),
                log => { log.State("nobody", "hp", 1); log.Gone("nobody"); },
                log => log.Event(null, "", 1),
                log => log.State(null, null, 1),
                log => log.State(null, "list", new long[2048]),
                log => log.Spawn(default(UnitSnapshot)),
                log => log.Move(default(UnitSnapshot), East, None, None, None),
                log => log.Test("", None, 1, "arrow", Tape.Level[0], true),
                log => log.Switch(2, false),
                log => log.Switch(-1, false),
            };
            foreach (Action<Recorder> mistake in mistakes)
            {
                var tape = new Tape();
                tape.Log.Tick(7);
                mistake(tape.Log);
                tape.Expect();
                Check.True(tape.Log.IsRecording && tape.Log.Warning.StartsWith("Tick 7: ", StringComparison.Ordinal), "it warns and goes on");
            }
        }

        static string Spell(Action<JsonWriter> write)
        {
            var stream = new MemoryStream();
            var json = new JsonWriter(new LogFile(stream));
            write(json);
            json.Flush();
            return Encoding.UTF8.GetString(stream.ToArray());
        }
    }
}
