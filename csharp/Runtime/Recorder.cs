using System;
using System.Collections.Generic;
using System.IO;

namespace ContactLens
{
    /// <summary>
    /// Writes a match as a contactlens log of version 2. Call <see cref="Tick"/> as each frame begins, and then report what
    /// happens, in order and from one thread. All values are raw. Nothing here throws: see <see cref="Error"/> and <see cref="Warning"/>.
    /// </summary>
    public sealed partial class Recorder : IDisposable
    {
        /// <summary>How many ticks a rollback may reach back.</summary>
        public const long RollbackReach = 1000;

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
