using System;
using System.IO;
using System.IO.Compression;

namespace ContactLens
{
    /// <summary>Takes a recorder's lines in the order of time. Each is checked, goes into the history, and is spelt at once if there is a file.</summary>
    sealed class LogWriter
    {
        // A reader takes a gzipped log that unpacks to so many bytes, and to so many times its size beyond that.
        const long GzipBytes = 16 << 20, GzipRatio = 300;

        public readonly LogFile File;
        public readonly LogHeader Header;

        readonly LogLimits limits;
        readonly History history; // null if the log never began
        readonly JsonWriter json; // null in memory
        readonly int ticksToSave;
        long earliestRollback;
        long? confirmed;
        int linesOfTick;
        int linesAtChecksum = -1; // how many the tick had when its checksum was asked for

        LogWriter(LogFile file, bool spells, int ticksToSave, LogHeader header)
        {
            File = file;
            Header = header;
            if (!file.IsOpen) return;
            limits = new LogLimits(header);
            string fault = ticksToSave < 0 ? "The number of ticks to hold is negative." : limits.CheckHeader();
            if (fault != null)
            {
                file.Fail(new ArgumentException(fault));
                return;
            }
            this.ticksToSave = ticksToSave;
            history = new History(header.Checksum());
            if (!spells) return;
            json = new JsonWriter(file);
            header.Write(json, null);
            json.Flush();
        }

        public static LogWriter ToPath(string path, LogHeader header) => new LogWriter(LogFile.Create(path), true, (int)Recorder.RollbackReach, header);

        public static LogWriter ToStream(Stream stream, LogHeader header) => new LogWriter(new LogFile(stream), true, (int)Recorder.RollbackReach, header);

        public static LogWriter InMemory(int ticks, LogHeader header) => new LogWriter(new LogFile(Stream.Null), false, ticks, header);

        public Ledger Ledger => history.Ledger;

        public Exception SaveError { get; private set; }

        public int Rollbacks { get; private set; }

        public string Warning { get; private set; }

        public void Write(Line line)
        {
            if (!File.IsOpen) return;
            string fault = ++linesOfTick > LogLimits.TickLines ? "One tick has more than 100,000 lines. Call Tick as each frame begins." : limits.Check(line, history.Ledger);
            if (fault != null)
            {
                Stop(FormattableString.Invariant($"Tick {history.Tick}, {line.Unit ?? "the match"}: {fault}"));
                return;
            }
            history.Add(line);
            if (json != null) line.Spell(json, history.Tick);
        }

        public void Tick(long number)
        {
            if (!File.IsOpen || !IsTick(number)) return;
            if (number < history.Tick)
            {
                Stop(FormattableString.Invariant($"Tick {number} follows tick {history.Tick}. Call Rollback first, or make a new recorder for a new match."));
                return;
            }
            Flush();
            if (number == history.Tick) return;
            earliestRollback = Math.Max(earliestRollback, number - Recorder.RollbackReach);
            history.Advance(number, Math.Min(number - Recorder.RollbackReach, Math.Min(number, earliestRollback) - 1 - ticksToSave));
            linesOfTick = 0;
            linesAtChecksum = -1;
        }

        public void Rollback(long from, bool repeat)
        {
            if (!File.IsOpen || from > history.Tick) return;
            if (from < earliestRollback)
            {
                Stop(FormattableString.Invariant(
                    $"A rollback to tick {from} reaches a confirmed tick, or more than {Recorder.RollbackReach} ticks back. The earliest is {earliestRollback}."));
                return;
            }
            if (json != null) History.WriteRollback(json, from, repeat);
            history.Rollback(from, repeat);
            linesOfTick = 0;
            linesAtChecksum = -1;
            Rollbacks++;
        }

        public void Confirmed(long upTo)
        {
            if (!File.IsOpen || !IsTick(upTo)) return;
            if (json != null) WriteConfirmed(json, upTo);
            confirmed = Math.Max(confirmed ?? upTo, upTo);
            earliestRollback = Math.Max(earliestRollback, upTo + 1);
        }

        public ulong ChecksumAt(long tick)
        {
            ulong checksum = history == null || File.Error != null ? 0 : history.ChecksumAt(tick);
            if (checksum == 0) Warn("A checksum was asked for a tick that has not begun, or is more than 1,000 back.", null);
            else if (tick == history.Tick) linesAtChecksum = linesOfTick;
            return checksum;
        }

        public bool Save(string path)
        {
            if (history == null) return false;
            try
            {
                if (Path.GetFullPath(path).EndsWith(".gz", StringComparison.OrdinalIgnoreCase)) SaveGzipped(path);
                else WriteExcerpt(LogFile.Create(path));
                SaveError = null;
            }
            catch (Exception failure)
            {
                SaveError = failure;
            }
            WarnOfAwaitedUnit();
            return SaveError == null;
        }

        // It is packed in memory first, since a program that waits for a gzipped file reads it only once.
        // Mono ignores the level, and spends two thirds of the time in zlib.
        void SaveGzipped(string path)
        {
            var memory = new MemoryStream();
            long unpacked = WriteExcerpt(new LogFile(new GZipStream(memory, CompressionLevel.Fastest)));
            byte[] bytes = memory.ToArray();
            if (unpacked > GzipBytes + GzipRatio * bytes.Length) throw new InvalidOperationException("The log packs too well to be read. Save it without .gz.");
            LogFile file = LogFile.Create(path);
            file.Write(bytes, bytes.Length);
            file.Close();
            if (file.Error != null) throw file.Error;
        }

        // Closes the file, and returns how many bytes went into it.
        long WriteExcerpt(LogFile file)
        {
            var excerpt = new JsonWriter(file);
            bool fits = history.WriteAfter(history.Tick - 1 - ticksToSave, Header, excerpt);
            // A reader passes over what the last tick lacks, unless it is told that the tick is whole.
            if (confirmed != null) WriteConfirmed(excerpt, confirmed.Value);
            else if (linesOfTick == linesAtChecksum) WriteConfirmed(excerpt, history.Tick);
            else if (linesOfTick == 0) WriteConfirmed(excerpt, history.Tick - 1);
            excerpt.Flush();
            file.Close();
            if (file.Error != null) throw file.Error;
            if (!fits) throw new InvalidOperationException("The units, switches and state come to more than 100,000 lines, which a log cannot begin with.");
            return excerpt.Flushed;
        }

        public void Flush() => json?.Flush();

        public void Close()
        {
            WarnOfAwaitedUnit();
            Flush();
            File.Close();
        }

        public void Warn(string message, string name)
        {
            if (Warning != null || !File.IsOpen) return;
            Warning = FormattableString.Invariant($"Tick {history.Tick}: {message?.Replace("{0}", name)}");
        }

        public void Stop(string reason)
        {
            if (!File.IsOpen) return;
            Flush();
            File.Fail(new InvalidOperationException(reason));
        }

        void WarnOfAwaitedUnit()
        {
            if (File.IsOpen && Ledger.Awaited > 0) Warn("The state of \"{0}\" is not in the log, since that unit has not spawned or moved, or is gone.", Ledger.FirstAwaited);
        }

        bool IsTick(long number)
        {
            if (!World.IsWithin(number, LogLimits.Ticks)) Stop(FormattableString.Invariant($"Tick {number} is too large."));
            return File.IsOpen;
        }

        static void WriteConfirmed(JsonWriter to, long upTo) => to.Raw("{\"confirmed\":").Number(upTo).Raw("}\n");
    }
}
