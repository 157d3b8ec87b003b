using System;
using System.Collections.Generic;
using PEMath;

namespace PEPhysx
{
    /// <summary>The classic solver behind the stand-ins. The tests hold it to the Go one, by verifying the logs that it leads to.</summary>
    static class Classic
    {
        const int RightAngle = 15708;

        static readonly List<PEVector3> normals = new List<PEVector3>();

        public static bool Detect(PECylinderCollider body, PEColliderBase other, ref PEVector3 normal, ref PEVector3 borderAdjust)
        {
            PEVector3 d = body.mPos - other.mPos;
            PEInt reach = body.mRadius;
            if (other is PEBoxCollider box)
            {
                PEVector3 right = box.mDir[0], forward = box.mDir[2];
                d = d - right * Clamp(Dot(d, right), box.mSize.x) - forward * Clamp(Dot(d, forward), box.mSize.z);
                d.y = 0;
            }
            else
            {
                reach += ((PECylinderCollider)other).mRadius;
            }
            if (Dot(d, d) > reach * reach) return false;
            PEInt length = Length(d);
            normal = length == 0 ? PEVector3.zero : d * (1 / length);
            borderAdjust = normal * (reach - length);
            return true;
        }

        public static void Interact(PECylinderCollider body, List<PEColliderBase> colliders, ref PEVector3 velocity, ref PEVector3 borderAdjust)
        {
            if (velocity == PEVector3.zero) return;
            normals.Clear();
            PEVector3 normal = PEVector3.zero, push = PEVector3.zero, pushes = PEVector3.zero;
            foreach (PEColliderBase other in colliders)
            {
                if (!Detect(body, other, ref normal, ref push)) continue;
                normals.Add(normal);
                pushes += push;
            }
            if (normals.Count == 0) return;
            if (normals.Count > 1 && IsInCone(PEVector3.zero - velocity))
            {
                velocity = PEVector3.zero;
                return;
            }
            if (normals.Count > 1) normal = MostOpposed(velocity);
            if (Angle(normal, velocity) > RightAngle) velocity -= normal * Dot(velocity, normal);
            borderAdjust = pushes;
        }

        static bool IsInCone(PEVector3 direction)
        {
            PEVector3 sum = PEVector3.zero;
            foreach (PEVector3 normal in normals) sum += normal;
            var center = new PEVector3(sum.x / normals.Count, sum.y / normals.Count, sum.z / normals.Count);
            int halfAngle = 0;
            foreach (PEVector3 normal in normals) halfAngle = Math.Max(halfAngle, Angle(center, normal));
            return Angle(direction, center) <= halfAngle;
        }

        static PEVector3 MostOpposed(PEVector3 velocity)
        {
            PEVector3 found = PEVector3.zero;
            int widest = 0;
            foreach (PEVector3 normal in normals)
            {
                if (Angle(velocity, normal) <= widest) continue;
                widest = Angle(velocity, normal);
                found = normal;
            }
            if (widest == 0) throw new NullReferenceException();
            return found;
        }

        static PEInt Clamp(PEInt value, PEInt limit) => value > limit ? limit : value < -limit ? -limit : value;

        static PEInt Dot(PEVector3 u, PEVector3 v) => u.x * v.x + u.y * v.y + u.z * v.z;

        static PEInt Length(PEVector3 v)
        {
            PEInt square = Dot(v, v), guess = square;
            for (int round = 0; round < 8 && square != 0; round++) guess = PEInt.Raw((guess + square / guess).ScaledValue >> 1);
            return guess;
        }

        // The real library has a table. No entry of it is near enough to a tie for a double's last bits to matter.
        static int Angle(PEVector3 u, PEVector3 v)
        {
            PEInt lengths = Length(u) * Length(v);
            if (lengths == 0) return 0;
            long index = (Clamp(Dot(u, v) / lengths, 1).ScaledValue + 1024) >> 1;
            return (int)Math.Round(Math.Acos((index - 512) / 512.0) * 10000);
        }
    }
}
