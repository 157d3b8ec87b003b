using static ContactLens.Swept.Numbers;
using static ContactLens.Swept.Tolerances;

namespace ContactLens.Swept
{
    // The axes of a turned box are rounded, so the long tiles of a straight wall stand like the teeth of a
    // saw, and each seam is a small ledge. A ledge can hold a body that presses on the wall, and two of them
    // pinch a tight corridor. No slide gets past either, so a body that has come to rest at one steps over it.
    sealed partial class Sweep
    {
        /// <summary>The frame of a wall: Ahead runs along it, and Up leads away from it.</summary>
        struct Lane
        {
            public Direction Ahead, Up;

            public Lane Opposite() => new Lane { Ahead = -Ahead, Up = -Up };
        }

        /// <summary>A box that lies square to a lane, measured in it from the origin.</summary>
        struct Tile
        {
            public long Back, Front, Bottom, Top;

            public bool Is(Tile t) => Back == t.Back && Front == t.Front && Bottom == t.Bottom && Top == t.Top;

            /// <summary>A tile of the far wall as a body that came the other way would see it.</summary>
            public Tile Opposite() => new Tile { Back = -Front, Front = -Back, Bottom = -Top, Top = -Bottom };
        }

        /// <summary>The most that this body steps over. A quarter of its radius keeps its centre well clear.</summary>
        long HighestLedge => Min(MaxLedge, radius / 4);

        /// <summary>Moves a body that is held at the origin over the ledge in its way, if there is one.</summary>
        void StepOverSeam(long distance, Report r)
        {
            Place(default(Point));
            int held = CornerAhead(out Lane l, out Tile ledge);
            if (held == None || radius < MinStepper || !IsLedge(l, ledge)) return;
            long pace = heading.Along(l.Ahead), least = distance.Times(pace);
            bool ok = EndAlong(l, ledge.Top + radius, least, RoomOverSeam(l, ledge, distance), out Point end);
            if (!ok && !nearby[held].Solid.Outward(nearby[held].Body).Shorter(radius + SeamSlack))
            {
                // The path ended inside a pinch, with no grid point to end on. The body goes most of the way up to it first.
                long most = Clearance(default(Point), l.Ahead, least);
                ok = EndAlong(l, 0, most / 2, most, out end);
            }
            if (!ok) return;
            r.Position = origin + end.Rounded();
            r.Dir = l.Ahead.Times(Point.Of(r.Input).Along(heading).Times(pace)).Rounded();
        }

        /// <summary>Finds where to end a step along a lane, at some height above the origin: least far, or as much farther as it takes, up to most.</summary>
        bool EndAlong(Lane l, long rise, long least, long most, out Point end)
        {
            end = default(Point);
            least = Min(least, most);
            for (int tries = 0; tries <= SeamTries && most > 0; tries++)
            {
                if (Snap(l.Up.Times(rise) + l.Ahead.Times(least + (most - least) * tries / SeamTries), true, out end) && !end.IsZero) return true;
            }
            return false;
        }

        /// <summary>
        /// Finds a box whose corner the body touches, or touched in this tick, and the lane along a side of it that is about level
        /// with the body. Of several it takes the one whose lane suits the input best, then the highest, and then the nearest.
        /// </summary>
        int CornerAhead(out Lane l, out Tile ledge)
        {
            int held = None;
            long best = 0;
            l = default(Lane);
            ledge = default(Tile);
            for (int i = 0; i < count; i++)
            {
                Solid c = nearby[i].Solid;
                Point outward = c.Outward(nearby[i].Body);
                if (c.Radius != 0 || outward.X == 0 || outward.Z == 0 || !nearby[i].Touched && !outward.Shorter(radius + SeamSlack)) continue;
                var x = new Direction(c.Axis.X.FlippedBy(outward.X), c.Axis.Z.FlippedBy(outward.X));
                var z = new Direction(c.Axis.Z.FlippedBy(-outward.Z), c.Axis.X.FlippedBy(outward.Z));
                for (int side = 0; side < 2; side++)
                {
                    Lane along = side == 0 ? new Lane { Ahead = -x, Up = z } : new Lane { Ahead = -z, Up = x };
                    TileOf(c, along, out Tile t);
                    long pace = heading.Along(along.Ahead);
                    if (pace <= 0 || (t.Top + radius).Abs() > HighestLedge + SeamSlack) continue;
                    if (pace > best || pace == best && (t.Top > ledge.Top || t.Top == ledge.Top && t.Back < ledge.Back))
                    {
                        held = i;
                        l = along;
                        ledge = t;
                        best = pace;
                    }
                }
            }
            return held;
        }

        /// <summary>Measures a solid in a lane. It fails for any but a box that lies exactly square to it.</summary>
        bool TileOf(Solid c, Lane l, out Tile t)
        {
            t = default(Tile);
            Point half = c.Half;
            if (c.Axis.Is(l.Up) || c.Axis.Is(-l.Up)) half = new Point(half.Z, half.X);
            else if (!c.Axis.Is(l.Ahead) && !c.Axis.Is(-l.Ahead)) return false;
            Point center = c.Center(origin);
            long ahead = center.Along(l.Ahead), up = center.Along(l.Up);
            t = new Tile { Back = ahead - half.X, Front = ahead + half.X, Bottom = up - half.Z, Top = up + half.Z };
            return c.Radius == 0;
        }

        /// <summary>Whether a tile carries on from another, and stands out of it by no more than rounding explains.</summary>
        bool IsLedge(Lane l, Tile ledge)
        {
            for (int i = 0; i < count; i++)
            {
                if (!TileOf(nearby[i].Solid, l, out Tile before) || before.Back >= ledge.Back - SeamSlack || before.Front < ledge.Back - SeamSlack) continue;
                long apart = (ledge.Back + ledge.Front - before.Back - before.Front).Abs() / 2, height = ledge.Top - before.Top;
                if (height > 0 && height <= Min(apart.Times(AxisError) + LedgeSlack, HighestLedge)) return true;
            }
            return false;
        }

        /// <summary>
        /// How far the body can go along the lane once it has risen to the top of the ledge, with a move of some distance. Only
        /// the ledge of the far wall may be in the way of its core.
        /// </summary>
        long RoomOverSeam(Lane l, Tile ledge, long distance)
        {
            long rise = ledge.Top + radius;
            if (rise.Abs() > distance) return 0;
            bool pinched = FarLedge(l, ledge, distance, out Tile far);
            long room = HalfChord(distance, rise);
            for (int i = 0; i < count; i++)
            {
                Solid c = nearby[i].Solid;
                if (TileOf(c, l, out Tile t) && pinched && t.Is(far)) continue;
                Point risen = c.Locate(origin, l.Up.Times(rise));
                if (c.Outward(risen).Shorter(c.Radius + core)) return 0;
                room = c.Travel(risen, c.LocalDir(l.Ahead), core - Epsilon, room);
            }
            return room;
        }

        /// <summary>
        /// Finds the tile that makes a pinch with the ledge from the other side of a corridor, if a move of some distance spans
        /// that pinch. The answer is the same from either end, so a body that gets through can get back.
        /// </summary>
        bool FarLedge(Lane l, Tile ledge, long distance, out Tile far)
        {
            bool ok = false;
            far = default(Tile);
            for (int i = 0; i < count; i++)
            {
                if (TileOf(nearby[i].Solid, l, out Tile t) && t.Bottom > 0 && t.Back < ledge.Back && t.Front > -radius &&
                    (!ok || t.Bottom < far.Bottom || t.Bottom == far.Bottom && t.Front > far.Front))
                {
                    far = t;
                    ok = true;
                }
            }
            long narrower = 2 * radius - (far.Bottom - ledge.Top);
            if (!ok || narrower <= 0 || narrower > HighestLedge || !IsLedge(l.Opposite(), far.Opposite())) return false;
            // On each side the pinch reaches as far as the body touches one corner while it lies against the other wall.
            return 2 * HalfChord(radius, radius - narrower) + far.Front - ledge.Back + SeamSlack <= distance;
        }
    }
}
