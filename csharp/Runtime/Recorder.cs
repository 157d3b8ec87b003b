using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;

namespace ContactLens
{
    /// <summary>A unit just before one of its moves, in raw values.</summary>
    public struct UnitSnapshot
    {
        /// <summary>Unique among the units that are there, and the same on every client.</summary>
        public string Name;

        /// <summary>The position of its collider, from which the move starts.</summary>
        public Vec Position;

        /// <summary>The position that the game shows, and that skills change. In a game with one position it is <see cref="Position"/>.</summary>
        public Vec Shown;

        public long Radius, Speed;

        /// <summary>Whether the swept solver makes the move, and not the classic one.</summary>
        public bool Swept;

        /// <summary>A unit that is shown where its collider is.</summary>
        public UnitSnapshot(string name, Vec position, long radius, long speed, bool swept = false)
        {
            Name = name;
            Position = Shown = position;
            Radius = radius;
            Speed = speed;
            Swept = swept;
        }
    }

    /// <summary>What a move of the game's own solver has touched, with the normal that points from it to the body.</summary>
    public struct MoveContact
    {
        internal readonly int Collider;
        internal readonly string Unit;
        internal readonly Vec Normal;

        /// <summary>A collider of the level, by its index.</summary>
        public MoveContact(int collider, Vec normal)
        {
            Collider = collider;
            Unit = null;
            Normal = normal;
        }

        /// <summary>Another unit.</summary>
        public MoveContact(string unit, Vec normal)
        {
            Collider = -1;
            Unit = unit;
            Normal = normal;
        }
    }

    /// <summary>
    /// Records a match as a contactlens log of version 2. Call <see cref="Tick"/> as each frame begins, and then report what
    /// happens, in order and from one thread. All values are raw. Nothing here throws: see <see cref="Error"/> and <see cref="Warning"/>.
    /// The compiler fills in each <c>file</c> and <c>line</c>. A helper of the game can take its own caller's, and pass them on.
    /// </summary>
    public sealed class Recorder : IDisposable
    {
        /// <summary>How many ticks a rollback may reach back.</summary>
        public const long RollbackReach = 1000;

        readonly LogWriter log;
        readonly Reporter reporter;

        /// <summary>Starts the file afresh. An old game.jsonl is kept as game-prev.jsonl. With a null path nothing is recorded.</summary>
        /// <param name="path">Each client needs its own.</param>
        /// <param name="shapes">The level's colliders, in the game's order. A game with its own solver may give null.</param>
        /// <param name="names">Their names, or null.</param>
        /// <param name="dt">Seconds per tick.</param>
        /// <param name="scale">Only for a game with its own solver: its raw values to a unit, from 1 to 2^32.</param>
        public Recorder(string path, IList<Shape> shapes, IList<string> names, long dt, long scale)
            : this(LogWriter.ToPath(path, new LogHeader(shapes, names, dt, scale))) { }

        /// <summary>The same for a game that moves with PEPhysx or the swept solver, in which 1024 is one unit.</summary>
        public Recorder(string path, IList<Shape> shapes, IList<string> names, long dt)
            : this(LogWriter.ToPath(path, new LogHeader(shapes, names, dt, null))) { }

        Recorder(LogWriter log)
        {
            this.log = log;
            reporter = new Reporter(log);
        }

        /// <summary>A recorder that writes to a stream, and closes it in the end.</summary>
        public static Recorder ToStream(Stream stream, IList<Shape> shapes, IList<string> names, long dt) =>
            new Recorder(LogWriter.ToStream(stream, new LogHeader(shapes, names, dt, null)));

        /// <summary>The same for a game with its own solver.</summary>
        public static Recorder ToStream(Stream stream, IList<Shape> shapes, IList<string> names, long dt, long scale) =>
            new Recorder(LogWriter.ToStream(stream, new LogHeader(shapes, names, dt, scale)));

        /// <summary>A recorder that holds the last ticks for <see cref="Save"/>, and touches no file until then.</summary>
        public static Recorder InMemory(int ticks, IList<Shape> shapes, IList<string> names, long dt) =>
            new Recorder(LogWriter.InMemory(ticks, new LogHeader(shapes, names, dt, null)));

        /// <summary>The same for a game with its own solver.</summary>
        public static Recorder InMemory(int ticks, IList<Shape> shapes, IList<string> names, long dt, long scale) =>
            new Recorder(LogWriter.InMemory(ticks, new LogHeader(shapes, names, dt, scale)));

        /// <summary>False with no path, once an error has stopped it, and once disposed. Every report then does nothing.</summary>
        public bool IsRecording => log.File.IsOpen;

        /// <summary>Why recording has stopped, such as a full disk, or else why the last save failed, or null. The log is good up to that point.</summary>
        public Exception Error => log.File.Error ?? log.SaveError;

        /// <summary>The first thing that the log could not hold, or null. Recording has gone on without it.</summary>
        public string Warning => log.Warning;

        /// <summary>How many rollbacks and repeats there have been, for glue that remembers what it has reported.</summary>
        public int Rollbacks => log.Rollbacks;

        /// <summary>Begins a frame, and writes the last one to the file. Until the first call the tick is 0.</summary>
        public void Tick(long number) => log.Tick(number);

        /// <summary>Withdraws all from that tick on, which becomes the current one. Report those ticks again as the game repeats them.</summary>
        public void Rollback(long from) => log.Rollback(from, false);

        /// <summary>A rollback after which the game runs those ticks with the same commands. verify and diff compare the two runs.</summary>
        public void Repeat(long from) => log.Rollback(from, true);

        /// <summary>Promises that no rollback will reach that tick or an earlier one. Call it once that tick has been reported.</summary>
        public void Confirmed(long upTo) => log.Confirmed(upTo);

        /// <summary>
        /// A checksum of the level and of all that stands up to the end of a tick, which has been reported and is at most 1,000 back.
        /// It is 0 only if there is none: for any other tick, with no path, and once an error has stopped the recording.
        /// </summary>
        public ulong ChecksumAt(long tick) => log.ChecksumAt(tick);

        /// <summary>
        /// Writes the current tick and the last ones before it, as a log that opens by itself, gzipped if the path ends in .gz. A recorder with a
        /// file saves 1,000. Recording goes on, also if it fails: it then returns false, and <see cref="Error"/> says why.
        /// </summary>
        public bool Save(string path) => log.Save(path);

        /// <summary>Sets <see cref="Warning"/>, unless there is one. "{0}" in the message stands for the name.</summary>
        public void Warn(string message, string name = null) => log.Warn(message, name);

        /// <summary>Writes this frame now, and not when the next begins: at the frame's end, a paused game shows its last one too.</summary>
        public void Flush() => log.Flush();

        public void Dispose() => log.Close();

        /// <summary>A collider of the level, by its index, goes off or on. All start on.</summary>
        public void Switch(int collider, bool active) => reporter.Switch(collider, active);

        /// <summary>
        /// A unit appears, in place of any of the same name. Without this call it appears at its first move or hit test, with no team.
        /// A solid unit blocks the others.
        /// </summary>
        public void Spawn(in UnitSnapshot unit, string team = null, bool solid = false, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) =>
            reporter.Spawn(unit, team, solid, file, line);

        /// <summary>A unit is removed. Its name may be used again.</summary>
        public void Gone(string unit, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) => reporter.Gone(unit, file, line);

        /// <summary>A skill has set the shown position. The unit's next move would notice that anyway; this call adds the moment and the reason.</summary>
        public void Moved(string unit, Vec shown, string why = null, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) =>
            reporter.Skill(unit, shown, why, file, line);

        /// <summary>A skill of the unit, whose collider has that position and radius, asked for one place and has landed at another, or the same.</summary>
        public void Landed(string unit, Vec position, long radius, Vec asked, Vec landed, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) =>
            reporter.Landed(unit, position, radius, asked, landed, file, line);

        /// <summary>
        /// Says where a unit's collider is, and writes only if the log has it otherwise. Moves and hit tests do this themselves, so it is
        /// needed only for a solid unit that the game has put elsewhere, before another runs into it.
        /// </summary>
        public void Placed(string unit, Vec position, long radius) => reporter.Placed(unit, position, radius);

        /// <summary>A hit test: the classic DetectContact, or the game's own, of the unit's collider, which has that position and radius, with the shape.</summary>
        public void Test(string unit, Vec position, long radius, string test, in Shape shape, bool hit,
            [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) => reporter.Test(unit, position, radius, test, shape, hit, file, line);

        /// <summary>One move of PEPhysx or the swept solver. An idle one that changes nothing is left out.</summary>
        /// <param name="unit">The unit just before it.</param>
        /// <param name="input">The direction asked for.</param>
        /// <param name="end">The shown position after it, where the collider is put too.</param>
        /// <param name="dir">The direction that the solver returned.</param>
        /// <param name="adjust">The adjustment that the solver returned.</param>
        public void Move(in UnitSnapshot unit, Vec input, Vec end, Vec dir, Vec adjust) => reporter.Move(unit, input, end, dir, adjust);

        /// <summary>A move that threw, and so has no results. It goes to the file at once, since the game may be about to end.</summary>
        public void MoveThrew(in UnitSnapshot unit, Vec input) => reporter.MoveThrew(unit, input);

        /// <summary>One move of the game's own solver, which has ended at the position. An idle one that changes nothing is left out.</summary>
        public void Move(string unit, Vec position, long radius, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) =>
            reporter.OwnMove(unit, position, radius, Parts.None, default(Vec), null, file, line);

        /// <summary>The same with the direction asked for and, unless they are null, the contacts, of which 64 are kept.</summary>
        public void Move(string unit, Vec position, long radius, Vec input, IReadOnlyList<MoveContact> contacts = null,
            [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) => reporter.OwnMove(unit, position, radius, Parts.Input, input, contacts, file, line);

        /// <summary>A value of a unit, or of the match if the unit is null. It holds until it is reported again, and may come before the unit appears.</summary>
        public void State(string unit, string key, long value, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) =>
            reporter.Write(reporter.Begin(LineKind.State, unit, key, Parts.None, file, line).Add(value));

        public void State(string unit, string key, ulong value, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) =>
            reporter.Write(reporter.Begin(LineKind.State, unit, key, Parts.Unsigned, file, line).Add(unchecked((long)value)));

        public void State(string unit, string key, bool value, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) =>
            reporter.Write(reporter.Begin(LineKind.State, unit, key, Parts.Bool, file, line).Add(value ? 1 : 0));

        /// <summary>Null is written as the empty text.</summary>
        public void State(string unit, string key, string value, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) =>
            reporter.Write(reporter.Begin(LineKind.State, unit, key, Parts.Text, file, line).Add(value ?? ""));

        public void State(string unit, string key, Vec value, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) =>
            reporter.Write(reporter.Begin(LineKind.State, unit, key, Parts.List, file, line).Add(value));

        /// <summary>Null is written as the empty list.</summary>
        public void State(string unit, string key, IReadOnlyList<long> values, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0)
        {
            if (!IsRecording) return;
            Line list = reporter.Begin(LineKind.State, unit, key, Parts.List, file, line);
            int bytes = 1;
            for (int i = 0; values != null && i < values.Count && bytes <= LogLimits.ValueBytes; i++)
            {
                list.Add(values[i]);
                bytes += Digits.Width(values[i]) + 1;
            }
            if (bytes > LogLimits.ValueBytes) Warn("The list \"{0}\" was left out, since it is too long for one value.", key);
            else reporter.Write(list);
        }

        /// <summary>State that is a raw fixed-point value. It is compared as it is, and shown in units.</summary>
        public void FixedState(string unit, string key, long raw, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) =>
            reporter.Write(reporter.Begin(LineKind.State, unit, key, Parts.Fixed, file, line).Add(raw));

        public void FixedState(string unit, string key, Vec raw, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) =>
            reporter.Write(reporter.Begin(LineKind.State, unit, key, Parts.Fixed | Parts.List, file, line).Add(raw));

        /// <summary>Something has happened, such as a command or a random draw. The unit may be null, and need not be there.</summary>
        public void Event(string unit, string name, long value, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) =>
            reporter.Write(reporter.Begin(LineKind.Event, unit, name, Parts.None, file, line).Add(value));

        /// <summary>An event whose value is a raw fixed-point one, such as damage.</summary>
        public void FixedEvent(string unit, string name, long raw, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0) =>
            reporter.Write(reporter.Begin(LineKind.Event, unit, name, Parts.Fixed, file, line).Add(raw));
    }
}
