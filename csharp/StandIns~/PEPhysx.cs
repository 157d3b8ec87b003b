using System.Collections.Generic;
using PEMath;

namespace PEPhysx
{
    // Stand-ins that the glue is compiled against. Only members that the real library has are public, and they behave as
    // docs/solvers.md says.

    public enum ColliderType { Box, Cylinder }

    public class ColliderConfig
    {
        public string mName;
        public ColliderType mType;
        public PEVector3 mPos, mSize;
        public PEVector3[] mAxis;
        public PEInt mRadius;
    }

    public abstract class PEColliderBase
    {
        public string name;
        public PEVector3 mPos;

        public bool DetectContact(PEColliderBase collider, ref PEVector3 normal, ref PEVector3 borderAdjust) =>
            Classic.Detect((PECylinderCollider)this, collider, ref normal, ref borderAdjust);
    }

    public class PEBoxCollider : PEColliderBase
    {
        public PEVector3 mSize;
        public PEVector3[] mDir;
    }

    public class PECylinderCollider : PEColliderBase
    {
        public PEInt mRadius;

        public void CalcCollidersInteraction(List<PEColliderBase> colliders, ref PEVector3 velocity, ref PEVector3 borderAdjust) =>
            Classic.Interact(this, colliders, ref velocity, ref borderAdjust);
    }
}
