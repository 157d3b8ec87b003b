using System;
using System.Linq;

namespace ContactLens.Tests
{
    /// <summary>Dash and NearestFree. The word after the name on the command line is how many random rooms to try.</summary>
    static class MoverSkillTests
    {
        static readonly Vec Right = new Vec(1024, 0, 0), Forward = new Vec(0, 0, 1024);

        static int Rooms => Runner.Arguments.Length > 0 ? int.Parse(Runner.Arguments[0]) : 300;

        // A wall 1/512 thick, across x = 5.
        static Mover Walled() => new Mover(new World(new[] { Shape.Box(new Vec(5121, 0, 0), 1, 10240, Right, Forward) }));

        public static void ADashGoesStraightToItsFirstTouch()
        {
            int stopped = 0, arrived = 0;
            for (int seed = 0; seed < Rooms; seed++)
            {
                var room = new Room(seed);
                Vec position = room.Anywhere();
                for (int dash = 0; dash < 20; dash++)
                {
                    Vec target = room.Anywhere(), end = room.Mover.Dash(position, room.Radius, target + new Vec(0, 77, 0));
                    string what = $"in room {seed}, the dash of radius {room.Radius} from {position} for {target} to {end} ";
                    Check.True(!room.Mover.Bounded && room.Mover.NearestFree(position, room.Radius, out position), what + "set out");
                    Check.True(end.Y == position.Y && room.Depth(end.X, end.Z) <= room.Allowed, what + "ends clear, at its height");
                    // The line to a point of the grid may stray √2 from the true one.
                    Check.True(room.DeepestBetween(position, end) <= Math.Min(room.Allowed + 1.42, room.Radius), what + "passed through nothing");
                    double asked = Room.Apart(position, target), gone = Room.Apart(position, end);
                    if (end == target)
                    {
                        arrived++;
                    }
                    else
                    {
                        stopped++;
                        double aside = ((double)(end.X - position.X) * (target.Z - position.Z) - (double)(end.Z - position.Z) * (target.X - position.X)) / asked;
                        Check.True(Math.Abs(aside) <= 1.42 && gone <= asked + 1.42, what + "kept to its line");
                        Check.True(room.DeepestBetween(position, target) > 0, what + "had something in its way");
                        // A thin body falls back to a point of the grid that it can see.
                        Check.True(room.Radius <= 8 || room.Depth(end.X, end.Z) >= -1.42, what + "ends against it");
                    }
                    position = dash % 4 == 0 ? room.Anywhere() : end;
                }
            }
            Check.True(Math.Min(stopped, arrived) > Rooms, $"enough of each: {stopped} stopped and {arrived} arrived");
        }

        public static void ADashOfAnyLengthStopsAtAThinWall()
        {
            Mover mover = Walled();
            Check.Equal(new Vec(4608, 0, 0), mover.Dash(new Vec(-1024000000, 0, 0), 512, new Vec(1024000000, 0, 0)));
            Check.Equal(new Vec(4608, 0, 0), mover.Dash(new Vec(4608, 0, 0), 512, new Vec(9000, 0, 9000)), "a dash into a wall that it touches");
            Check.Equal(new Vec(4608, 0, 9000), mover.Dash(new Vec(4608, 0, 0), 512, new Vec(4608, 0, 9000)), "a dash along it");
            mover.Switch(0, false);
            Check.Equal(new Vec(9000, 0, 0), mover.Dash(default(Vec), 512, new Vec(9000, 0, 0)), "a dash with the wall off");
        }

        public static void ADashAmongTooManyStopsShort()
        {
            var mover = new Mover(new World(Enumerable.Repeat(Shape.Cylinder(new Vec(90000, 0, 0), 512), 5000).ToList()));
            Check.Equal(new Vec(50000, 0, 0), mover.Dash(default(Vec), 512, new Vec(100000, 0, 0)));
            Check.True(mover.Bounded, "it says so");
        }

        public static void SkillsMeetOtherUnitsButNotTheirOwn()
        {
            Mover mover = Walled();
            mover.Place(0, default(Vec), 512);
            mover.Place(3, new Vec(3072, 0, 0), 512);
            Check.Equal(new Vec(2048, 0, 0), mover.Dash(0, default(Vec), 512, new Vec(9000, 0, 0)));
            Check.True(mover.NearestFree(0, new Vec(-100, 0, 0), 512, out Vec free) && free == new Vec(-100, 0, 0), "its own place is free for it");
            Check.True(mover.NearestFree(new Vec(-100, 0, 0), 512, out free) && free == new Vec(-1024, 0, 0) && mover.Freed, "but not for another");
            mover.Remove(3);
            Check.Equal(new Vec(4608, 0, 0), mover.Dash(0, default(Vec), 512, new Vec(9000, 0, 0)));
        }

        public static void NearestFreeIsFreeAndNearest()
        {
            int lifted = 0;
            for (int seed = 0; seed < Rooms; seed++)
            {
                var room = new Room(seed);
                for (int blink = 0; blink < 6; blink++)
                {
                    Vec wanted = blink == 0 ? room.Shapes[0].Center : room.Anywhere();
                    string what = $"in room {seed}, the place for {wanted} ";
                    Check.True(room.Mover.NearestFree(wanted, room.Radius, out Vec free), what + "is found");
                    Check.True(free.Y == wanted.Y && room.Depth(free.X, free.Z) <= room.Allowed, what + "is free");
                    Check.True(free == wanted || room.Depth(wanted.X, wanted.Z) > room.Allowed - 2e-4, what + "is itself, if that will do");
                    Check.Equal(room.Mover.Step(wanted, room.Radius, 0, 68, default(Vec)), free, what + "that a tick would lift the body to");
                    if (free == wanted) continue;
                    lifted++;
                    // No sample that is nearer, by more than the rounding to the grid, may be free.
                    for (int sample = 0; sample < 300; sample++)
                    {
                        double far = (Room.Apart(wanted, free) - 0.75) * (1 - Math.Pow(room.Between(0, 1000) / 1000.0, 4)), angle = room.Between(0, 6283) / 1000.0;
                        Check.True(room.Depth(wanted.X + far * Math.Cos(angle), wanted.Z + far * Math.Sin(angle)) >= 0, what + "is the nearest");
                    }
                }
            }
            Check.True(lifted > Rooms, $"enough were buried: {lifted}");
        }

        public static void BuriedTooDeepABodyStays()
        {
            var field = Enumerable.Range(0, 41 * 41).Select(i => Shape.Cylinder(new Vec((i % 41 - 20) * 1024, 0, (i / 41 - 20) * 1024), 512));
            var mover = new Mover(new World(field.ToList()));
            var start = new Vec(100, 0, 0);
            Check.True(!mover.NearestFree(start, 512, out Vec free) && free == start && mover.Bounded, "the search fails");
            Check.True(mover.Dash(start, 512, new Vec(90000, 0, 0)) == start && mover.Bounded, "so does a dash");
        }
    }
}
