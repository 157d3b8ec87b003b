using System;
using System.Collections.Generic;

namespace ContactLens
{
    /// <summary>What a reader of the log believes of a unit, or of the match.</summary>
    sealed class LoggedUnit
    {
        public string Name, Team;
        public Vec Position, Shown;
        public long Radius, Speed;

        /// <summary>Those of a spawn that would bring it back. With <see cref="Parts.Threw"/>, its last move threw.</summary>
        public Parts Parts;

        /// <summary>False while it has only state, and has not appeared.</summary>
        public bool IsThere;

        /// <summary>Its last skill.</summary>
        public readonly Line Skill = new Line();

        /// <summary>The last line of each key, in the order of their first.</summary>
        public readonly List<Line> State = new List<Line>();
        public readonly Dictionary<string, Line> StateByKey = new Dictionary<string, Line>();

        public bool IsSwept => (Parts & Parts.Swept) != 0;

        /// <summary>A reader carries a move that threw through, so the position is then not known here.</summary>
        public bool IsAt(in Vec position) => (Parts & Parts.Threw) == 0 && Position.X == position.X && Position.Y == position.Y && Position.Z == position.Z;
    }

    /// <summary>The units, switches and state that a log's lines come to.</summary>
    sealed class Ledger
    {
        const int UsualUnits = 256;

        readonly LoggedUnit match = new LoggedUnit { IsThere = true };
        readonly List<LoggedUnit> units = new List<LoggedUnit>(UsualUnits); // in the order of their spawning
        readonly Dictionary<string, LoggedUnit> byName = new Dictionary<string, LoggedUnit>(UsualUnits);
        readonly List<int> off = new List<int>(UsualUnits); // sorted
        readonly Stack<LoggedUnit> spareUnits = new Stack<LoggedUnit>(UsualUnits);
        readonly Stack<Line> spareLines = new Stack<Line>(UsualUnits);
        readonly Line restated = new Line { Numbers = new long[8] };

        // A unit is found to make its line, and again to apply it. This spares the second search.
        string lastName;
        LoggedUnit last;

        public Ledger()
        {
            while (spareUnits.Count < UsualUnits) spareUnits.Push(new LoggedUnit());
        }

        /// <summary>How many units are there.</summary>
        public int Present { get; private set; }

        /// <summary>How many have state and have not appeared.</summary>
        public int Awaited => units.Count - Present;

        /// <summary>The name of the oldest of those, or null.</summary>
        public string FirstAwaited => units.Find(unit => !unit.IsThere)?.Name;

        public bool IsOn(int collider) => off.BinarySearch(collider) < 0;

        /// <summary>A unit that is there or awaited, or null. For a null name it is the match.</summary>
        public LoggedUnit Find(string name)
        {
            if (name == null) return match;
            if (!ReferenceEquals(name, lastName)) byName.TryGetValue(lastName = name, out last);
            return last;
        }

        public void Apply(Line line)
        {
            switch (line.Kind)
            {
                case LineKind.Switch: Switch((int)line.Numbers[0], line.Numbers[1] != 0); break;
                case LineKind.Spawn: Spawn(Find(line.Unit) ?? Add(line.Unit), line); break;
                case LineKind.Gone: Remove(Find(line.Unit)); break;
                case LineKind.Skill: Find(line.Unit).Shown = Find(line.Unit).Skill.CopyOf(line).VecAt(0); break;
                case LineKind.Move: Move(Find(line.Unit), line); break;
                case LineKind.State: Set(Find(line.Unit) ?? Add(line.Unit), line); break;
            }
        }

        /// <summary>Gives the lines that bring an empty ledger, or a reader, to this one.</summary>
        public void Restate(Action<Line> write)
        {
            foreach (int collider in off) write(restated.Begin(LineKind.Switch, null).Add(collider).Add(0));
            foreach (LoggedUnit unit in units)
            {
                if (unit.IsThere)
                {
                    write(restated.Begin(LineKind.Spawn, unit.Name, unit.Team, unit.Parts).Add(unit.Position).Add(unit.Radius).Add(unit.Speed));
                    if (unit.Shown != unit.Position) write(unit.Skill);
                }
                foreach (Line value in unit.State) write(value);
            }
            foreach (Line value in match.State) write(value);
        }

        public void Clear()
        {
            while (units.Count > 0) Remove(units[units.Count - 1]);
            ClearState(match);
            off.Clear();
        }

        void Switch(int collider, bool active)
        {
            int at = off.BinarySearch(collider);
            if (active) off.RemoveAt(at);
            else off.Insert(~at, collider);
        }

        LoggedUnit Add(string name)
        {
            last = spareUnits.Count > 0 ? spareUnits.Pop() : new LoggedUnit();
            last.Name = lastName = name;
            last.IsThere = false;
            units.Add(last);
            byName.Add(name, last);
            return last;
        }

        void Spawn(LoggedUnit unit, Line line)
        {
            units.RemoveAt(units.LastIndexOf(unit));
            units.Add(unit);
            Present++;
            unit.IsThere = true;
            unit.Team = line.Name;
            unit.Parts = line.Parts;
            unit.Position = unit.Shown = line.VecAt(0);
            unit.Radius = line.Numbers[3];
            unit.Speed = line.Numbers[4];
        }

        void Remove(LoggedUnit unit)
        {
            if (unit.IsThere) Present--;
            units.RemoveAt(units.LastIndexOf(unit));
            byName.Remove(unit.Name);
            ClearState(unit);
            spareUnits.Push(unit);
            lastName = null;
        }

        static void Move(LoggedUnit unit, Line line)
        {
            long[] numbers = line.Numbers;
            int at = line.Has(Parts.Start) ? 3 : 0;
            if (line.Has(Parts.Speed)) unit.Speed = numbers[at++];
            if (line.Has(Parts.Radius)) unit.Radius = numbers[at++];
            if (line.Has(Parts.Input)) at += 3;
            if (line.Has(Parts.Start | Parts.End))
            {
                if (!line.Has(Parts.End)) at = 0;
                unit.Shown.X = numbers[at];
                unit.Shown.Y = numbers[at + 1];
                unit.Shown.Z = numbers[at + 2];
            }
            unit.Position = unit.Shown;
            Parts told = line.Has(Parts.Solver) ? Parts.Threw | Parts.Swept : Parts.Threw;
            unit.Parts = unit.Parts & ~told | line.Parts & told;
        }

        void Set(LoggedUnit unit, Line line)
        {
            if (!unit.StateByKey.TryGetValue(line.Name, out Line value))
            {
                value = spareLines.Count > 0 ? spareLines.Pop() : new Line();
                unit.State.Add(value);
                unit.StateByKey.Add(line.Name, value);
            }
            value.CopyOf(line);
        }

        // Last first, so that the same keys get the same lines back, which are large enough for their values.
        void ClearState(LoggedUnit unit)
        {
            for (int i = unit.State.Count - 1; i >= 0; i--) spareLines.Push(unit.State[i]);
            unit.State.Clear();
            unit.StateByKey.Clear();
        }
    }
}
