using System;
using System.Collections.Generic;
using ContactLens;

namespace DesyncSample
{
    /// <summary>The level, and the game's own solver: a body is pushed out of each thing that it overlaps, in turn.</summary>
    static class Yard
    {
        /// <summary>A box along the axes if it has half sizes, and a pillar if it has a radius.</summary>
        struct Obstacle
        {
            public string Name;
            public Point Center, Half;
            public Fix Radius;
        }

        static readonly Obstacle[] Obstacles =
        {
            new Obstacle { Name = "crate", Center = new Point(0, 0), Half = new Point(1, 2) },
            new Obstacle { Name = "west pillar", Center = new Point(-5, 2), Radius = 1 },
            new Obstacle { Name = "east pillar", Center = new Point(5, -2), Radius = 1 },
            new Obstacle { Name = "north wall", Center = new Point(0, 7), Half = new Point(12, 1) },
            new Obstacle { Name = "south wall", Center = new Point(0, -7), Half = new Point(12, 1) },
            new Obstacle { Name = "west wall", Center = new Point(-11, 0), Half = new Point(1, 8) },
            new Obstacle { Name = "east wall", Center = new Point(11, 0), Half = new Point(1, 8) },
        };

        public static string[] Names => Array.ConvertAll(Obstacles, obstacle => obstacle.Name);

        public static Shape[] Shapes => Array.ConvertAll(Obstacles, o => o.Radius > 0
            ? Shape.Cylinder(o.Center.Raw, o.Radius.Raw)
            : Shape.Box(o.Center.Raw, o.Half.X.Raw, o.Half.Z.Raw, new Point(1, 0).Raw, new Point(0, 1).Raw));

        /// <summary>Where a tank comes to rest that would go to the position. It fills in what it touched.</summary>
        public static Point Resolve(Tank tank, Point position, List<Tank> tanks, List<MoveContact> contacts)
        {
            contacts.Clear();
            foreach (Tank other in tanks)
            {
                if (other != tank && PushOut(ref position, other.Position, Tank.Radius * 2, out Point normal)) contacts.Add(new MoveContact(other.Name, normal.Raw));
            }
            for (int i = 0; i < Obstacles.Length; i++)
            {
                Obstacle o = Obstacles[i];
                Point offset = position - o.Center, nearest = o.Center + new Point(offset.X.Within(o.Half.X), offset.Z.Within(o.Half.Z));
                if (PushOut(ref position, nearest, Tank.Radius + o.Radius, out Point normal)) contacts.Add(new MoveContact(i, normal.Raw));
            }
            return position;
        }

        static bool PushOut(ref Point position, Point from, Fix distance, out Point normal)
        {
            bool overlaps = (position - from).Square < distance * distance;
            normal = overlaps ? (position - from).Direction : default(Point);
            if (overlaps) position = from + normal * distance;
            return overlaps;
        }
    }
}
