using System.Collections.Generic;

namespace ContactLens
{
    /// <summary>Turns what the game reports into lines. It adds those that bring a reader's idea of a unit to the game's, and leaves out those that say nothing.</summary>
    sealed class Reporter
    {
        const int MostContacts = 64;

        readonly LogWriter log;
        readonly Line line = new Line { Numbers = new long[32] };

        public Reporter(LogWriter log)
        {
            this.log = log;
        }

        public void Switch(int collider, bool active)
        {
            if (!log.File.IsOpen) return;
            if (collider < 0 || collider >= (log.Header.Shapes?.Length ?? 0)) log.Warn("A switch was left out, since the level has no collider with its index.", null);
            else if (log.Ledger.IsOn(collider) != active) log.Write(line.Begin(LineKind.Switch, null).Add(collider).Add(active ? 1 : 0));
        }

        /// <summary>Returns the unit, or null if there are to be no lines for it.</summary>
        public LoggedUnit Spawn(in UnitSnapshot unit, string team = null, bool solid = false, string file = null, int row = 0)
        {
            if (!Accepts(unit.Name)) return null;
            if (Present(unit.Name) != null) Gone(unit.Name, file, row);
            bool own = log.Header.IsOwn;
            Parts parts = (solid ? Parts.Solid : 0) | (unit.Swept && !own ? Parts.Swept : 0) | (own && unit.Speed == 0 ? 0 : Parts.Speed);
            log.Write(line.Begin(LineKind.Spawn, unit.Name, team, parts, file, row).Add(unit.Position).Add(unit.Radius).Add(unit.Speed));
            LoggedUnit logged = Present(unit.Name);
            for (int i = 0; logged != null && i < logged.State.Count; i++)
            {
                line.CopyOf(logged.State[i]).Parts &= ~Parts.Early;
                log.Write(line);
            }
            return logged;
        }

        public void Gone(string unit, string file, int row)
        {
            if (!Accepts(unit)) return;
            LoggedUnit logged = log.Ledger.Find(unit);
            if (logged?.IsThere != true) WarnOfAbsent(unit);
            if (logged != null) log.Write(line.Begin(LineKind.Gone, unit, null, logged.IsThere ? 0 : Parts.Early, file, row));
        }

        public void Skill(string unit, in Vec shown, string why = null, string file = null, int row = 0)
        {
            if (Needed(unit) != null) log.Write(line.Begin(LineKind.Skill, unit, why, Parts.None, file, row).Add(shown));
        }

        public void Landed(string unit, Vec position, long radius, Vec asked, Vec landed, string file, int row)
        {
            LoggedUnit logged = CatchUp(unit, position, radius);
            if (logged == null) return;
            if (logged.Shown != asked) Skill(unit, asked, null, file, row);
            Skill(unit, landed, "land", file, row);
        }

        public void Placed(string unit, Vec position, long radius)
        {
            LoggedUnit logged = Needed(unit);
            if (logged == null || logged.IsAt(position) && logged.Radius == radius) return;
            // The line sets both positions, and a skill's move may still be waiting to be kept or lost.
            Vec shown = logged.Shown;
            bool skillWaits = shown != logged.Position && shown != position && !log.Header.IsOwn;
            WritePlaced(logged, position, radius);
            if (skillWaits) Skill(unit, shown);
        }

        public void Test(string unit, Vec position, long radius, string test, in Shape shape, bool hit, string file, int row)
        {
            if (CatchUp(unit, position, radius) == null) return;
            Parts parts = (hit ? Parts.Hit : 0) | (shape.IsCylinder ? Parts.Cylinder : 0);
            line.Begin(LineKind.Test, unit, string.IsNullOrEmpty(test) ? "test" : test, parts, file, row).Add(shape.Center);
            log.Write(shape.IsCylinder ? line.Add(shape.Radius) : line.Add(shape.HalfX).Add(shape.HalfZ).Add(shape.Right).Add(shape.Forward));
        }

        public void Move(in UnitSnapshot unit, in Vec input, in Vec end, in Vec dir, in Vec adjust)
        {
            LoggedUnit logged = Mover(unit, false);
            if (logged == null) return;
            if (input.IsZero && logged.IsAt(end) && logged.Shown == end && unit.Position == end && unit.Shown == end && logged.Radius == unit.Radius) return;
            bool withStart = CatchUp(unit, logged, end);
            log.Write(BeginMove(unit, logged, withStart, Parts.End | Parts.Results).Add(input).Add(end).Add(dir).Add(adjust));
        }

        public void MoveThrew(in UnitSnapshot unit, in Vec input)
        {
            LoggedUnit logged = Mover(unit, false);
            if (logged == null) return;
            bool withStart = CatchUp(unit, logged, unit.Shown);
            log.Write(BeginMove(unit, logged, withStart, Parts.Threw).Add(input));
            log.Flush();
        }

        /// <summary>A move of the game's own solver. The input counts only if <paramref name="parts"/> has it.</summary>
        public void OwnMove(string unit, in Vec end, long radius, Parts parts, in Vec input, IReadOnlyList<MoveContact> contacts, string file, int row)
        {
            LoggedUnit logged = Mover(new UnitSnapshot(unit, end, radius, 0), true);
            int count = contacts?.Count ?? 0;
            if (logged == null || count == 0 && input.IsZero && logged.IsAt(end) && logged.Shown == end && logged.Radius == radius) return;
            if (count > MostContacts) log.Warn("A move of \"{0}\" has more than 64 contacts. The rest were left out.", unit);
            BeginOwnMove(logged, radius, parts | (contacts != null ? Parts.Contacts : 0), file, row);
            if (line.Has(Parts.Input)) line.Add(input);
            line.Add(end);
            for (int i = 0; i < count && i < MostContacts; i++)
            {
                MoveContact contact = contacts[i];
                line.Add(contact.Unit).Add(contact.Collider).Add(contact.Normal);
            }
            log.Write(line);
        }

        /// <summary>Begins a state line or an event. Add its value, and give it to <see cref="Write"/>.</summary>
        public Line Begin(LineKind kind, string unit, string name, Parts parts, string file, int row) => line.Begin(kind, unit, name, parts, file, row);

        public void Write(Line value)
        {
            if (!log.File.IsOpen || value.Unit != null && !Accepts(value.Unit)) return;
            if (string.IsNullOrEmpty(value.Name)) log.Warn("A value was left out, since it has no key or name.", null);
            else if (value.Kind == LineKind.Event || log.Ledger.Find(value.Unit)?.IsThere == true) log.Write(value);
            else WriteEarly(value);
        }

        // The state of a unit that has not appeared is written after its spawn. That may never come, so a value that replaces
        // another is an event too, which needs no unit. Otherwise diff could not show what the checksum has noticed.
        void WriteEarly(Line value)
        {
            LoggedUnit logged = log.Ledger.Find(value.Unit);
            if (logged != null && logged.StateByKey.ContainsKey(value.Name))
            {
                value.Kind = LineKind.Event;
                log.Write(value);
                value.Kind = LineKind.State;
            }
            value.Parts |= Parts.Early;
            log.Write(value);
            if (log.Ledger.Awaited > LogLimits.Units) Gone(log.Ledger.FirstAwaited, null, 0);
        }

        // The unit of a move, which appears if it is not there.
        LoggedUnit Mover(in UnitSnapshot unit, bool own)
        {
            if (!Accepts(unit.Name)) return null;
            if (own == log.Header.IsOwn) return Present(unit.Name) ?? Spawn(unit);
            log.Stop(own ? "This Move is for a game with its own solver. Give the recorder the game's scale."
                : "A recorder with a scale takes the Move that begins with the unit's name.");
            return null;
        }

        // Brings the unit into the log with its collider there. It returns null if there is to be no line for it.
        LoggedUnit CatchUp(string unit, Vec position, long radius)
        {
            if (!Accepts(unit)) return null;
            if (Present(unit) == null) Spawn(new UnitSnapshot(unit, position, radius, log.Header.IsOwn ? 0 : LogHeader.DefaultSpeed));
            Placed(unit, position, radius);
            return Present(unit);
        }

        // Brings the log's two positions to the game's. A skill sets the shown one, and a move's start sets both. It returns whether the move needs a start.
        bool CatchUp(in UnitSnapshot unit, LoggedUnit logged, in Vec end)
        {
            bool needsStart = !logged.IsAt(unit.Position);
            // The game has put the collider elsewhere than it shows the unit. A start alone will do only if the shown position
            // has no part in this move's result, and no skill has set it.
            if (needsStart && unit.Shown != unit.Position && !(end != unit.Shown && unit.Shown == logged.Shown && unit.Shown == logged.Position))
            {
                WritePlaced(logged, unit.Position, unit.Radius);
                needsStart = false;
            }
            if (unit.Shown.X != logged.Shown.X || unit.Shown.Y != logged.Shown.Y || unit.Shown.Z != logged.Shown.Z) Skill(unit.Name, unit.Shown);
            return needsStart;
        }

        // Only a move can set a collider's position or radius, so this is an idle one. It is classic, since a swept one could lift the unit.
        void WritePlaced(LoggedUnit logged, Vec position, long radius) => log.Write(log.Header.IsOwn
            ? BeginOwnMove(logged, radius, Parts.None, null, 0).Add(position)
            : BeginMove(new UnitSnapshot(logged.Name, position, radius, logged.Speed), logged, true, Parts.None).Add(default(Vec)));

        // Up to the input.
        Line BeginMove(in UnitSnapshot unit, LoggedUnit logged, bool withStart, Parts parts)
        {
            line.Begin(LineKind.Move, unit.Name, null, parts | Parts.Input);
            if (withStart) line.Add(unit.Position).Parts |= Parts.Start;
            if (unit.Speed != logged.Speed) line.Add(unit.Speed).Parts |= Parts.Speed;
            if (unit.Radius != logged.Radius) line.Add(unit.Radius).Parts |= Parts.Radius;
            if (unit.Swept != logged.IsSwept) line.Parts |= unit.Swept ? Parts.Solver | Parts.Swept : Parts.Solver;
            return line;
        }

        Line BeginOwnMove(LoggedUnit logged, long radius, Parts parts, string file, int row)
        {
            line.Begin(LineKind.Move, logged.Name, null, parts | Parts.End, file, row);
            if (radius != logged.Radius) line.Add(radius).Parts |= Parts.Radius;
            return line;
        }

        bool Accepts(string unit)
        {
            if (!string.IsNullOrEmpty(unit)) return log.File.IsOpen;
            log.Warn("A line was left out, since its unit has no name.", null);
            return false;
        }

        LoggedUnit Present(string unit)
        {
            LoggedUnit logged = log.Ledger.Find(unit);
            return logged != null && logged.IsThere ? logged : null;
        }

        // A line for a unit that is not there would make the whole log unreadable.
        LoggedUnit Needed(string unit)
        {
            if (!Accepts(unit)) return null;
            LoggedUnit logged = Present(unit);
            if (logged == null) WarnOfAbsent(unit);
            return logged;
        }

        void WarnOfAbsent(string unit) => log.Warn("A line for \"{0}\" was left out, since that unit has not spawned, or is gone.", unit);
    }
}
