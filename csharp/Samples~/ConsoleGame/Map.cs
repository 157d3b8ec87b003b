using System.Collections.Generic;
using ContactLens;
using PEMath;
using PEPhysx;

namespace ConsoleGame
{
    /// <summary>A walled yard with two pillars, and a wall with a gate across its middle.</summary>
    static class Map
    {
        public static readonly PEInt Half = (PEInt)1 / 2;

        static readonly PEInt Diagonal = PEPhysxLens.FromRaw(724);
        static readonly PEVector3 North = new PEVector3(0, 0, 1);

        public static List<PEColliderBase> Build() => new List<PEColliderBase>
        {
            Box("north wall", new PEVector3(0, 0, 8), North, 13, Half),
            Box("south wall", new PEVector3(0, 0, -8), North, 13, Half),
            Box("east wall", new PEVector3(13, 0, 0), North, Half, 8),
            Box("west wall", new PEVector3(-13, 0, 0), North, Half, 8),
            Box("crate", new PEVector3(7, 0, 4), new PEVector3(Diagonal, 0, Diagonal), 1, 1),
            new PECylinderCollider { name = "west pillar", mPos = new PEVector3(-5, 0, 3), mRadius = 1 },
            new PECylinderCollider { name = "east pillar", mPos = new PEVector3(5, 0, -3), mRadius = 1 },
            Box("north of the gate", new PEVector3(0, 0, 6 - Half), North, Half, 3 - Half),
            Box("south of the gate", new PEVector3(0, 0, Half - 6), North, Half, 3 - Half),
            Box("gate", PEVector3.zero, North, Half, 3),
        };

        public static PEBoxCollider Box(string name, PEVector3 center, PEVector3 forward, PEInt halfWidth, PEInt halfLength) => new PEBoxCollider
        {
            name = name,
            mPos = center,
            mSize = new PEVector3(halfWidth, 1, halfLength),
            mDir = new[] { new PEVector3(forward.z, 0, -forward.x), new PEVector3(0, 1, 0), forward },
        };

        /// <summary>Whether a place is on the map, its outer walls included.</summary>
        public static bool Holds(PEVector3 p) => p.x >= -13 - Half && p.x <= 13 + Half && p.z >= -8 - Half && p.z <= 8 + Half;

        /// <summary>Whether a hero at a place would be in the way of the gate.</summary>
        public static bool IsInGateway(PEVector3 p) => p.x > -1 && p.x < 1 && p.z > -3 && p.z < 3;

        /// <summary>Which of the eight directions leads toward a place, or zero if it is within a unit.</summary>
        public static PEVector3 Toward(PEVector3 from, PEVector3 to)
        {
            int x = Side(to.x - from.x), z = Side(to.z - from.z);
            return new PEVector3(x, 0, z) * (x != 0 && z != 0 ? Diagonal : 1);
        }

        static int Side(PEInt offset) => offset > 1 ? 1 : offset < -1 ? -1 : 0;
    }
}
