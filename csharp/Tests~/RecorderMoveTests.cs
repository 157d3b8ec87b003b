namespace ContactLens.Tests
{
    static class RecorderMoveTests
    {
        const string Zeros = "'dir':[0,0,0],'adjust':[0,0,0]}", Walks = "'dir':[1024,0,0],'adjust':[0,0,0]}";
        static readonly Vec East = new Vec(1024, 0, 0), None = default(Vec);

        static Vec At(long x) => new Vec(x, 0, 0);

        static UnitSnapshot Unit(long position, long shown, string name = "a") => new UnitSnapshot(name, At(position), 512, 5120) { Shown = At(shown) };

        static void Walk(Tape tape, long position, long shown, string name = "a") => tape.Log.Move(Unit(position, shown, name), East, At(position + 340), East, None);

        static void Idle(Tape tape, long position, long shown) => tape.Log.Move(Unit(position, shown), None, At(shown), None, None);

        static Tape Spawned()
        {
            var tape = new Tape();
            tape.Log.Spawn(Unit(0, 0));
            tape.Skip();
            return tape;
        }

        public static void AUnitAppearsAtItsFirstMoveAndIdlesUnwritten()
        {
            var tape = new Tape();
            Idle(tape, 5, 5);
            Idle(tape, 5, 5);
            tape.Expect("{'tick':0,'unit':'a','spawn':[5,0,0],'radius':512,'speed':5120}");
        }

        public static void ASecondSpawnReplacesTheUnit()
        {
            Tape tape = Spawned();
            tape.Log.Spawn(Unit(5, 5));
            tape.Expect("{'tick':0,'unit':'a','gone':true}", "{'tick':0,'unit':'a','spawn':[5,0,0],'radius':512,'speed':5120}");
        }

        public static void ALostDashHasNoStart()
        {
            Tape tape = Spawned();
            Walk(tape, 0, 3000);
            tape.Expect("{'tick':0,'unit':'a','moved':[3000,0,0]}", "{'tick':0,'unit':'a','input':[1024,0,0],'pos':[340,0,0]," + Walks);
        }

        public static void ADashThatWasReportedIsNotNoticedAgain()
        {
            Tape tape = Spawned();
            tape.Log.Moved("a", At(3000), "dash");
            Idle(tape, 0, 3000);
            Idle(tape, 3000, 3000);
            tape.Expect("{'tick':0,'unit':'a','moved':[3000,0,0],'why':'dash'}", "{'tick':0,'unit':'a','input':[0,0,0],'pos':[3000,0,0]," + Zeros);
        }

        public static void ABlinkThatSetsBothPositionsHasAStart()
        {
            Tape tape = Spawned();
            Walk(tape, 3000, 3000);
            tape.Expect("{'tick':0,'unit':'a','moved':[3000,0,0]}", "{'tick':0,'unit':'a','start':[3000,0,0],'input':[1024,0,0],'pos':[3340,0,0]," + Walks);
        }

        public static void AColliderThatWasMovedAloneIsNoSkill()
        {
            Tape tape = Spawned();
            Walk(tape, 1, 0);
            tape.Expect("{'tick':0,'unit':'a','start':[1,0,0],'input':[1024,0,0],'pos':[341,0,0]," + Walks);
        }

        public static void TwoPositionsThatWereSetApartAreBothWritten()
        {
            Tape tape = Spawned();
            Idle(tape, 100, 200);
            tape.Expect(
                "{'tick':0,'unit':'a','start':[100,0,0],'input':[0,0,0]}",
                "{'tick':0,'unit':'a','moved':[200,0,0]}",
                "{'tick':0,'unit':'a','input':[0,0,0],'pos':[200,0,0]," + Zeros);
        }

        public static void AHitTestNoticesACollidersNewPlaceAndSize()
        {
            Tape tape = Spawned();
            tape.Log.Test("a", At(100), 900, "stomp", Tape.Level[1], true);
            tape.Expect(
                "{'tick':0,'unit':'a','start':[100,0,0],'radius':900,'input':[0,0,0]}",
                "{'tick':0,'unit':'a','test':'stomp','cylinder':{'center':[2048,0,0],'radius':1024},'hit':true}");
        }

        public static void TheMoveAfterAThrowHasAStart()
        {
            Tape tape = Spawned();
            tape.Log.MoveThrew(Unit(0, 0), East);
            Idle(tape, 0, 0);
            tape.Expect("{'tick':0,'unit':'a','input':[1024,0,0]}", "{'tick':0,'unit':'a','start':[0,0,0],'input':[0,0,0],'pos':[0,0,0]," + Zeros);
        }

        // So many units that the memory of changes both wraps and grows.
        public static void TheLongestRollbackRestoresUnitsAndSwitches()
        {
            Tape tape = Spawned();
            for (int tick = 1; tick <= 3001; tick++)
            {
                tape.Log.Tick(tick);
                Walk(tape, 340 * (tick - 1), 340 * (tick - 1));
                for (int other = 0; other < (tick > 2000 ? 20 : 10); other++) Walk(tape, 0, 0, "u" + other);
                tape.Log.Switch(0, tick < 2500);
            }
            tape.Log.Gone("a");
            tape.Log.Rollback(2001);
            tape.Skip();
            Idle(tape, 340 * 2000, 340 * 2000);
            tape.Log.Switch(0, true);
            tape.Log.Spawn(Unit(0, 0, "u15"));
            tape.Expect("{'tick':2001,'unit':'u15','spawn':[0,0,0],'radius':512,'speed':5120}");
        }
    }
}
