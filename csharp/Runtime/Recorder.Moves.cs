namespace ContactLens
{
    // Moves, and noticing what the game has done to a unit since its last one.
    public sealed partial class Recorder
    {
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
            if (unit.Shown != logged.Shown) WriteMoved(unit.Name, unit.Shown, null);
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
    }
}
