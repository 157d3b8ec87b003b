using System;

namespace ContactLens.Tests
{
    static class MoverTests
    {
        static readonly Vec East = new Vec(1024, 0, 0);

        public static void NoMoveAllocates()
        {
            var room = new Room(3);
            Mover mover = room.Mover;
            var positions = new Vec[40];
            for (int unit = 0; unit < positions.Length; unit++) mover.Place(unit, positions[unit] = room.Anywhere(), 512);
            int freed = 0;
            Check.NoAllocation(() =>
            {
                int unit = (int)room.Between(0, positions.Length - 1);
                mover.Switch(0, unit % 2 == 0);
                mover.NearestFree(unit, room.Anywhere(), 512, out Vec position);
                freed += mover.Freed ? 1 : 0;
                position = mover.Dash(unit, position, 512, room.Anywhere());
                position = mover.Step(unit, position, 512, room.Between(0, 100000), 68, East);
                if (unit % 8 == 0) mover.Remove(unit);
                mover.Place(unit, position, 512);
            }, 5000);
            Check.True(freed > 500, "many bodies were freed");
        }

        public static void DirAndAdjustAreOfTheLastStep()
        {
            var mover = new Mover(new World(new[] { Shape.Cylinder(new Vec(2048, 0, 0), 1024) }));
            Check.Equal(new Vec(512, 0, 0), mover.Step(default(Vec), 512, 1024, 1024, East));
            mover.Dash(default(Vec), 512, new Vec(0, 0, 4096));
            Check.Equal(default(Vec), mover.Dir, "the direction of a body that moved and came to rest");
            Check.Equal(new Vec(-512, 0, 0), mover.Adjust);
        }

        public static void MoversShareAWorldAndNothingElse()
        {
            var world = new World(new[] { Shape.Cylinder(new Vec(1536, 0, 0), 1024) });
            Mover one = new Mover(world), other = new Mover(world);
            one.Switch(0, false);
            Check.Equal(East, one.Step(default(Vec), 512, 1024, 1024, East));
            Check.Equal(default(Vec), other.Step(default(Vec), 512, 1024, 1024, East));
        }

        public static void WhatCouldOverflowIsRefused()
        {
            var mover = new Mover(new World(new Shape[0]));
            var far = new Vec(0, 0, long.MinValue);
            Check.Equal(new Vec(-204800, 0, 0), mover.Step(default(Vec), 102400, -102400, 1024, East + East), "the longest move");
            Refused("shapes", () => new World(new[] { Shape.Cylinder(far, 1) }));
            Refused("shapes", () => new World(new[] { Shape.Box(default(Vec), 102400001, 1, East, East) }));
            Refused("position", () => mover.Step(far, 512, 1024, 68, East));
            Refused("radius", () => mover.Step(default(Vec), 102401, 1024, 68, East));
            Refused("speed", () => mover.Step(default(Vec), 512, 204801, 1024, East));
            Refused("speed", () => mover.Step(default(Vec), 512, 1L << 54, 1024, East));
            Refused("target", () => mover.Dash(default(Vec), 512, far));
            Refused("collider", () => mover.Switch(0, false));
            Refused("unit", () => mover.Place(-1, default(Vec), 512));
            Refused("center", () => mover.Place(0, far, 512));
            mover.Remove(-1);
            mover.Remove(7);
        }

        static void Refused(string parameter, Action call) => Check.Equal(parameter, Check.Throws<ArgumentOutOfRangeException>(call).ParamName);
    }
}
