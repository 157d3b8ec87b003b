using System;

namespace ContactLens
{
    /// <summary>
    /// The recent ticks of a log, and the checksum of all so far. Now and then a tick begins with a checkpoint, which restates the
    /// ledger. A rollback and an excerpt both find the ledger of a past tick by applying the lines from the checkpoint before it.
    /// </summary>
    sealed class History
    {
        // A checkpoint is due after so many bytes, or twice its own size if that is more, or after so many ticks.
        const int CheckpointBytes = 16 * 1024, CheckpointTicks = 256;

        enum Entry { Onward, ByRollback, ByRepeat }

        /// <summary>One run of one tick. Its checkpoint, if it has one, lies from Begin to Lines, and its lines go on to the next run's Begin.</summary>
        struct Run
        {
            public long Tick, Begin, Lines;
            public ulong ChecksumBefore;
            public bool HasCheckpoint, IsWithdrawn;
            public Entry Entry;
        }

        readonly Journal journal = new Journal();
        readonly Line line = new Line { Numbers = new long[32] };
        readonly Action<Line> append;
        Run[] runs = new Run[2560];
        int count;
        int checkpoint; // the last run that stands and has one
        long repeatedUpTo = -1;
        ulong checksum;

        /// <summary>It begins in tick 0.</summary>
        public History(ulong checksum)
        {
            this.checksum = checksum;
            append = restated => journal.Append(restated);
            AddRun(0, true, Entry.Onward);
        }

        public Ledger Ledger { get; } = new Ledger();

        public long Tick { get; private set; }

        public void Add(Line added)
        {
            checksum = Hash.Mix(Hash.Mix(checksum, (ulong)Tick), journal.Append(added));
            Ledger.Apply(added);
        }

        /// <summary>Begins a later tick. The ticks before <paramref name="oldestNeeded"/> may go.</summary>
        public void Advance(long tick, long oldestNeeded)
        {
            long size = runs[checkpoint].Lines - runs[checkpoint].Begin, since = journal.End - runs[checkpoint].Lines;
            bool due = since >= Math.Max(CheckpointBytes, 2 * size) || count - checkpoint >= CheckpointTicks;
            if (due) DropBefore(oldestNeeded);
            AddRun(tick, due, Entry.Onward);
        }

        /// <summary>
        /// Withdraws all from a tick on. An excerpt must show both runs of a repeat, so the runs that a repeat withdraws are kept,
        /// and so are those of a later rollback that reaches into it.
        /// </summary>
        public void Rollback(long from, bool repeat)
        {
            int first = LastStanding(from - 1) + 1;
            while (runs[first].IsWithdrawn) first++;
            checkpoint = Restore(Ledger, first);
            checksum = runs[first].ChecksumBefore;
            if (repeat) repeatedUpTo = Math.Max(repeatedUpTo, Tick);
            if (from <= repeatedUpTo)
            {
                for (int i = first; i < count; i++) runs[i].IsWithdrawn = true;
                AddRun(from, true, repeat ? Entry.ByRepeat : Entry.ByRollback);
                return;
            }
            journal.DropFrom(runs[first].Lines);
            count = first + 1;
            Tick = runs[first].Tick = from;
        }

        /// <summary>The checksum at the end of a tick, or 0 if that is no longer held or yet to come.</summary>
        public ulong ChecksumAt(long tick)
        {
            int run = tick > Tick ? -1 : LastStanding(tick);
            if (run < 0) return 0;
            return Math.Max(1, run + 1 < count ? runs[run + 1].ChecksumBefore : checksum);
        }

        /// <summary>Writes a log of all that follows a tick. It returns false if what stood then is too much for the lines of one tick.</summary>
        public bool WriteAfter(long tick, LogHeader header, JsonWriter json)
        {
            int before = LastStanding(tick), restated = 0;
            header.Write(json, before < 0 ? (long?)null : runs[before].Tick);
            if (before >= 0)
            {
                var then = new Ledger();
                Restore(then, before + 1);
                then.Restate(stood =>
                {
                    stood.Spell(json, runs[before].Tick);
                    restated++;
                });
            }
            for (int i = before + 1; i < count; i++)
            {
                if (runs[i].Entry != Entry.Onward) WriteRollback(json, runs[i].Tick, runs[i].Entry == Entry.ByRepeat);
                for (long at = runs[i].Lines, end = EndOf(i); at < end;)
                {
                    at = journal.Read(at, line);
                    line.Spell(json, runs[i].Tick);
                }
            }
            return restated < LogLimits.TickLines;
        }

        public static void WriteRollback(JsonWriter json, long from, bool repeat) =>
            json.Raw("{\"rollback\":").Number(from).Raw(repeat ? ",\"repeat\":true}\n" : "}\n");

        void AddRun(long tick, bool withCheckpoint, Entry entry)
        {
            if (count == runs.Length) Array.Resize(ref runs, 2 * count);
            long begin = journal.End;
            if (withCheckpoint)
            {
                Ledger.Restate(append);
                checkpoint = count;
            }
            runs[count++] = new Run { Tick = tick, Begin = begin, Lines = journal.End, ChecksumBefore = checksum, HasCheckpoint = withCheckpoint, Entry = entry };
            Tick = tick;
        }

        long EndOf(int run) => run + 1 < count ? runs[run + 1].Begin : journal.End;

        // The last run that stands and is not past the tick, or −1. The run after it began where this one ended, even if it is withdrawn.
        int LastStanding(long tick)
        {
            int run = count - 1;
            while (run >= 0 && (runs[run].IsWithdrawn || runs[run].Tick > tick)) run--;
            return run;
        }

        // Sets a ledger to what stood as a run began, and returns the run whose checkpoint it used.
        int Restore(Ledger ledger, int run)
        {
            int from = run;
            while (!runs[from].HasCheckpoint || runs[from].IsWithdrawn) from--;
            ledger.Clear();
            Apply(ledger, runs[from].Begin, runs[from].Lines);
            for (int i = from; i < run; i++)
            {
                if (!runs[i].IsWithdrawn) Apply(ledger, runs[i].Lines, EndOf(i));
            }
            return from;
        }

        void Apply(Ledger ledger, long at, long end)
        {
            while (at < end)
            {
                at = journal.Read(at, line);
                ledger.Apply(line);
            }
        }

        void DropBefore(long tick)
        {
            int first = 0;
            for (int i = 0; i < count && (runs[i].IsWithdrawn || runs[i].Tick <= tick); i++)
            {
                if (runs[i].HasCheckpoint && !runs[i].IsWithdrawn) first = i;
            }
            if (first == 0) return;
            journal.DropBefore(runs[first].Begin);
            Array.Copy(runs, first, runs, 0, count -= first);
        }
    }
}
