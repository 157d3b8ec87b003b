using System;
using System.Collections.Generic;
using System.IO;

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

    /// <summary>
    /// Writes a match as a contactlens log of version 2. Call <see cref="Tick"/> as each frame begins, and then report what
    /// happens, in order and from one thread. All values are raw. Nothing here throws: see <see cref="Error"/> and <see cref="Warning"/>.
    /// </summary>
    public sealed class Recorder : IDisposable
    {
        /// <summary>How many ticks a rollback may reach back.</summary>
        public const long RollbackReach = 1000;

        const string EndOfState = "}}\n";

        // The most that a reader takes of one value, as it is spelt. An escape spells one byte of text as six.
        const int ValueBytes = 4096, TextBytes = ValueBytes / 6;

        readonly LogFile file;
        readonly JsonWriter json;
        readonly Ledger ledger;
        long tick;
        long earliestRollback;

        /// <summary>Starts the file afresh. With a null path nothing is recorded.</summary>
        /// <param name="path">Each client needs its own.</param>
        /// <param name="shapes">The level's colliders, in the game's order.</param>
        /// <param name="names">Their names, or null.</param>
        /// <param name="dt">Seconds per tick.</param>
        public Recorder(string path, IList<Shape> shapes, IList<string> names, long dt) : this(LogFile.Create(path), shapes, names, dt) { }

        Recorder(LogFile file, IList<Shape> shapes, IList<string> names, long dt)
        {
            this.file = file;
            if (shapes == null) file.Fail(new ArgumentNullException(nameof(shapes)));
            if (!IsRecording) return;
            json = new JsonWriter(file);
            ledger = new Ledger(shapes.Count);
            LogHeader.Write(json, shapes, names, dt);
            json.Flush();
        }

        /// <summary>A recorder that writes to a stream, and closes it in the end.</summary>
        public static Recorder ToStream(Stream stream, IList<Shape> shapes, IList<string> names, long dt) =>
            new Recorder(new LogFile(stream), shapes, names, dt);

        /// <summary>False with no path, after an error, and once disposed. Every call then does nothing.</summary>
        public bool IsRecording => file.IsOpen;

        /// <summary>Why recording has stopped, such as a full disk, or null. The log is good up to that point.</summary>
        public Exception Error => file.Error;

        /// <summary>The first thing that the log could not hold, or null. Recording has gone on without it.</summary>
        public string Warning { get; private set; }

        /// <summary>How many rollbacks there have been, for glue that remembers what it has reported.</summary>
        public int Rollbacks { get; private set; }

        /// <summary>Begins a frame, and writes the last one to the file. Until the first call the tick is 0.</summary>
        public void Tick(long number)
        {
            if (!IsRecording) return;
            if (number < tick)
            {
                Stop(FormattableString.Invariant($"Tick {number} follows tick {tick}. Call Rollback first, or make a new recorder for a new match."));
                return;
            }
            json.Flush();
            tick = number;
            ForbidRollbackBefore(number - RollbackReach);
        }

        /// <summary>Withdraws all from that tick on, which becomes the current one. Report those ticks again as the game repeats them.</summary>
        public void Rollback(long from)
        {
            if (!IsRecording || from > tick) return;
            if (from < earliestRollback)
            {
                Stop(FormattableString.Invariant($"A rollback to tick {from} reaches a confirmed tick, or more than {RollbackReach} ticks back. The earliest is {earliestRollback}."));
                return;
            }
            json.Raw("{\"rollback\":").Number(from).Raw("}\n");
            ledger.UndoFrom(from);
            tick = from;
            Rollbacks++;
        }

        /// <summary>Promises that no rollback will reach that tick or an earlier one. Call it once that tick has been reported.</summary>
        public void Confirmed(long upTo)
        {
            if (!IsRecording) return;
            json.Raw("{\"confirmed\":").Number(upTo).Raw("}\n");
            ForbidRollbackBefore(upTo + 1);
        }

        /// <summary>A collider of the level, by its index, goes off or on. All start on.</summary>
        public void Switch(int collider, bool active)
        {
            if (!IsRecording) return;
            if (collider < 0 || collider >= ledger.Colliders) Warn("A switch was left out, since the level has no collider with its index.");
            else if (ledger.Switch(tick, collider, active)) BeginLine(null).Raw(",\"collider\":").Number(collider).Raw(",\"active\":").Bool(active).Raw("}\n");
        }

        /// <summary>Sets <see cref="Warning"/>, unless there is one. "{0}" in the message stands for the name.</summary>
        public void Warn(string message, string name = null)
        {
            if (Warning != null || !IsRecording) return;
            Warning = FormattableString.Invariant($"Tick {tick}: {message?.Replace("{0}", name)}");
        }

        /// <summary>Writes this frame now, and not when the next begins: at the frame's end, a paused game shows its last one too.</summary>
        public void Flush()
        {
            if (IsRecording) json.Flush();
        }

        public void Dispose()
        {
            Flush();
            file.Close();
        }

        /// <summary>
        /// A unit appears, in place of any of the same name. Without this call it appears at its first move or hit test, with no team.
        /// A solid unit blocks the others.
        /// </summary>
        public void Spawn(in UnitSnapshot unit, string team = null, bool solid = false)
        {
            if (!Accepts(unit.Name)) return;
            if (ledger.Has(unit.Name)) Gone(unit.Name);
            BeginLine(unit.Name).Raw(",\"spawn\":").Vector(unit.Position).Raw(",\"radius\":").Number(unit.Radius).Raw(",\"speed\":").Number(unit.Speed);
            if (!string.IsNullOrEmpty(team)) json.Raw(",\"team\":").Name(team);
            if (solid) json.Raw(",\"solid\":true");
            if (unit.Swept) json.Raw(",\"solver\":\"swept\"");
            json.Raw("}\n");
            ledger.Add(tick, unit.Name).Stand(unit, unit.Position);
        }

        /// <summary>A unit is removed. Its name may be used again.</summary>
        public void Gone(string unit)
        {
            if (!IsThere(unit)) return;
            BeginLine(unit).Raw(",\"gone\":true}\n");
            ledger.Remove(tick, unit);
        }

        /// <summary>A skill has set the shown position. The unit's next move would notice that anyway; this call adds the moment and the reason.</summary>
        public void Moved(string unit, Vec shown, string why = null)
        {
            if (!IsThere(unit)) return;
            WriteSkill(unit, shown, why);
            ledger.Edit(tick, unit).Shown = shown;
        }

        /// <summary>A skill of the unit, whose collider has that position and radius, asked for one place and has landed at another, or the same.</summary>
        public void Landed(string unit, Vec position, long radius, Vec asked, Vec landed)
        {
            if (!CatchUp(unit, position, radius)) return;
            if (ledger.Find(unit).Shown != asked) Moved(unit, asked);
            Moved(unit, landed, "land");
        }

        /// <summary>
        /// Says where a unit's collider is, and writes only if the log has it otherwise. Moves and hit tests do this themselves, so it is
        /// needed only for a solid unit that the game has put elsewhere, before another runs into it.
        /// </summary>
        public void Placed(string unit, Vec position, long radius)
        {
            if (!IsThere(unit)) return;
            ref LoggedUnit logged = ref ledger.Find(unit);
            if (logged.IsAt(position) && logged.Radius == radius) return;
            // The line sets both positions, and a skill's move may still be waiting to be kept or lost.
            Vec shown = logged.Shown;
            bool skillWaits = shown != logged.Position && shown != position;
            WritePlaced(unit, ref ledger.Edit(tick, unit), position, radius);
            if (skillWaits) Moved(unit, shown);
        }

        /// <summary>A hit test: the classic DetectContact of the unit's collider, which has that position and radius, with the shape.</summary>
        public void Test(string unit, Vec position, long radius, string test, in Shape shape, bool hit)
        {
            if (!CatchUp(unit, position, radius)) return;
            BeginLine(unit).Raw(",\"test\":").Name(string.IsNullOrEmpty(test) ? "test" : test);
            if (shape.IsCylinder)
            {
                json.Raw(",\"cylinder\":{\"center\":").Vector(shape.Center).Raw(",\"radius\":").Number(shape.Radius);
            }
            else
            {
                json.Raw(",\"box\":{\"center\":").Vector(shape.Center).Raw(",\"half\":[").Number(shape.HalfX).Raw(",").Number(shape.HalfZ);
                json.Raw("],\"right\":").Vector(shape.Right).Raw(",\"forward\":").Vector(shape.Forward);
            }
            json.Raw("},\"hit\":").Bool(hit).Raw("}\n");
        }

        // Brings the unit into the log with its collider there. It returns false if there is to be no line for it.
        bool CatchUp(string unit, Vec position, long radius)
        {
            if (!Accepts(unit)) return false;
            if (!ledger.Has(unit)) Spawn(new UnitSnapshot(unit, position, radius, LogHeader.DefaultSpeed));
            Placed(unit, position, radius);
            return IsRecording;
        }

        // Only a move can set a collider's position or radius, so this is an idle one. It is classic, since a swept one could lift the unit.
        void WritePlaced(string name, ref LoggedUnit logged, Vec position, long radius)
        {
            var unit = new UnitSnapshot(name, position, radius, logged.Speed);
            BeginMove(unit, logged, true, default(Vec)).Raw("}\n");
            logged.Stand(unit, position);
        }

        void WriteSkill(string unit, Vec shown, string why)
        {
            BeginLine(unit).Raw(",\"moved\":").Vector(shown);
            if (!string.IsNullOrEmpty(why)) json.Raw(",\"why\":").Name(why);
            json.Raw("}\n");
        }

        bool Accepts(string unit)
        {
            if (!string.IsNullOrEmpty(unit)) return IsRecording;
            Warn("A line was left out, since its unit has no name.");
            return false;
        }

        // A line for a unit that is not there would make the whole log unreadable.
        bool IsThere(string unit)
        {
            if (Accepts(unit) && ledger.Has(unit)) return true;
            Warn("A line for \"{0}\" was left out, since that unit has not spawned, or is gone.", unit);
            return false;
        }

        /// <summary>One move. An idle one that changes nothing is left out.</summary>
        /// <param name="unit">The unit just before it.</param>
        /// <param name="input">The direction asked for.</param>
        /// <param name="end">The shown position after it, where the collider is put too.</param>
        /// <param name="dir">The direction that the solver returned.</param>
        /// <param name="adjust">The adjustment that the solver returned.</param>
        public void Move(in UnitSnapshot unit, Vec input, Vec end, Vec dir, Vec adjust)
        {
            if (!Accepts(unit.Name)) return;
            if (!ledger.Has(unit.Name)) Spawn(unit);
            if (input.IsZero && StaysAt(unit, end)) return;
            ref LoggedUnit logged = ref ledger.Edit(tick, unit.Name);
            CatchUpAndBeginMove(unit, ref logged, input, end != unit.Shown);
            json.Raw(",\"pos\":").Vector(end).Raw(",\"dir\":").Vector(dir).Raw(",\"adjust\":").Vector(adjust).Raw("}\n");
            logged.Stand(unit, end);
        }

        /// <summary>A move that threw, and so has no results. It goes to the file at once, since the game may be about to end.</summary>
        public void MoveThrew(in UnitSnapshot unit, Vec input)
        {
            if (!Accepts(unit.Name)) return;
            if (!ledger.Has(unit.Name)) Spawn(unit);
            ref LoggedUnit logged = ref ledger.Edit(tick, unit.Name);
            CatchUpAndBeginMove(unit, ref logged, input, false);
            json.Raw("}\n").Flush();
            logged.Stand(unit, unit.Shown);
            logged.Threw = true;
        }

        bool StaysAt(in UnitSnapshot unit, Vec end)
        {
            ref LoggedUnit logged = ref ledger.Find(unit.Name);
            return logged.IsAt(end) && logged.Shown == end && unit.Position == end && unit.Shown == end && logged.Radius == unit.Radius;
        }

        // Brings the log's two positions to the game's. A "moved" line sets the shown one, and "start" on a move sets both.
        void CatchUpAndBeginMove(in UnitSnapshot unit, ref LoggedUnit logged, Vec input, bool replacesShown)
        {
            bool needsStart = !logged.IsAt(unit.Position);
            // The game has put the collider elsewhere than it shows the unit. "start" alone will do only if the shown position
            // has no part in this move's result, and no skill has set it.
            if (needsStart && unit.Shown != unit.Position && !(replacesShown && unit.Shown == logged.Shown && unit.Shown == logged.Position))
            {
                WritePlaced(unit.Name, ref logged, unit.Position, unit.Radius);
                needsStart = false;
            }
            if (unit.Shown != logged.Shown) WriteSkill(unit.Name, unit.Shown, null);
            BeginMove(unit, logged, needsStart, input);
        }

        JsonWriter BeginMove(in UnitSnapshot unit, in LoggedUnit logged, bool withStart, Vec input)
        {
            BeginLine(unit.Name);
            if (withStart) json.Raw(",\"start\":").Vector(unit.Position);
            if (unit.Speed != logged.Speed) json.Raw(",\"speed\":").Number(unit.Speed);
            if (unit.Radius != logged.Radius) json.Raw(",\"radius\":").Number(unit.Radius);
            if (unit.Swept != logged.Swept) json.Raw(unit.Swept ? ",\"solver\":\"swept\"" : ",\"solver\":\"classic\"");
            return json.Raw(",\"input\":").Vector(input);
        }

        /// <summary>A value of a unit, or of the match if the unit is null. It holds until it is reported again.</summary>
        public void State(string unit, string key, long value) => BeginState(unit, key)?.Number(value).Raw(EndOfState);

        public void State(string unit, string key, ulong value) => BeginState(unit, key)?.Number(value).Raw(EndOfState);

        public void State(string unit, string key, bool value) => BeginState(unit, key)?.Bool(value).Raw(EndOfState);

        /// <summary>Null is written as the empty text.</summary>
        public void State(string unit, string key, string value) => BeginState(unit, key)?.Text(value ?? "", TextBytes).Raw(EndOfState);

        public void State(string unit, string key, Vec value) => BeginState(unit, key)?.Vector(value).Raw(EndOfState);

        /// <summary>Null is written as the empty list.</summary>
        public void State(string unit, string key, IReadOnlyList<long> values)
        {
            int bytes = 1;
            for (int i = 0; values != null && i < values.Count && bytes <= ValueBytes; i++) bytes += Digits.Width(values[i]) + 1;
            if (bytes > ValueBytes) Warn("The list \"{0}\" was left out, since it is too long for one value.", key);
            if (bytes > ValueBytes || BeginState(unit, key) == null) return;
            json.Raw("[");
            for (int i = 0; values != null && i < values.Count; i++) json.Raw(i > 0 ? "," : "").Number(values[i]);
            json.Raw("]").Raw(EndOfState);
        }

        // Returns null if there is to be no line.
        JsonWriter BeginState(string unit, string key)
        {
            if (!IsRecording || unit != null && !IsThere(unit)) return null;
            if (!string.IsNullOrEmpty(key)) return BeginLine(unit).Raw(",\"state\":{").Name(key).Raw(":");
            Warn("A value was left out, since it has no key.");
            return null;
        }

        void ForbidRollbackBefore(long earliest)
        {
            earliestRollback = Math.Max(earliestRollback, earliest);
            ledger.ForgetBefore(earliestRollback);
        }

        void Stop(string reason)
        {
            json.Flush();
            file.Fail(new InvalidOperationException(reason));
        }

        JsonWriter BeginLine(string unit)
        {
            json.Raw("{\"tick\":").Number(tick);
            return unit == null ? json : json.Raw(",\"unit\":").Name(unit);
        }
    }
}
