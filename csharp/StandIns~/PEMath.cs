namespace PEMath
{
    // Stand-ins that the glue is compiled against. Only members that the real library has are public, and they behave as
    // docs/solvers.md says.

    public struct PEInt
    {
        public long ScaledValue { get; set; }

        internal static PEInt Raw(long raw) => new PEInt { ScaledValue = raw };

        public static implicit operator PEInt(int whole) => Raw(whole * 1024L);

        public static PEInt operator +(PEInt a, PEInt b) => Raw(a.ScaledValue + b.ScaledValue);
        public static PEInt operator -(PEInt a, PEInt b) => Raw(a.ScaledValue - b.ScaledValue);
        public static PEInt operator -(PEInt a) => Raw(-a.ScaledValue);
        public static PEInt operator *(PEInt a, PEInt b) => Raw(a.ScaledValue * b.ScaledValue / 1024);
        public static PEInt operator /(PEInt a, PEInt b) => Raw(a.ScaledValue * 1024 / b.ScaledValue);

        public static bool operator ==(PEInt a, PEInt b) => a.ScaledValue == b.ScaledValue;
        public static bool operator !=(PEInt a, PEInt b) => a.ScaledValue != b.ScaledValue;
        public static bool operator <(PEInt a, PEInt b) => a.ScaledValue < b.ScaledValue;
        public static bool operator >(PEInt a, PEInt b) => a.ScaledValue > b.ScaledValue;
        public static bool operator <=(PEInt a, PEInt b) => a.ScaledValue <= b.ScaledValue;
        public static bool operator >=(PEInt a, PEInt b) => a.ScaledValue >= b.ScaledValue;

        public override bool Equals(object other) => other is PEInt && this == (PEInt)other;
        public override int GetHashCode() => ScaledValue.GetHashCode();
    }

    public struct PEVector3
    {
        public PEInt x, y, z;

        public PEVector3(PEInt x, PEInt y, PEInt z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        public static PEVector3 zero => default(PEVector3);

        public static PEVector3 operator +(PEVector3 u, PEVector3 v) => new PEVector3(u.x + v.x, u.y + v.y, u.z + v.z);
        public static PEVector3 operator -(PEVector3 u, PEVector3 v) => new PEVector3(u.x - v.x, u.y - v.y, u.z - v.z);
        public static PEVector3 operator *(PEVector3 u, PEInt a) => new PEVector3(u.x * a, u.y * a, u.z * a);

        public static bool operator ==(PEVector3 u, PEVector3 v) => u.x == v.x && u.y == v.y && u.z == v.z;
        public static bool operator !=(PEVector3 u, PEVector3 v) => !(u == v);

        public override bool Equals(object other) => other is PEVector3 && this == (PEVector3)other;
        public override int GetHashCode() => (x + y * 31 + z * 961).GetHashCode();
    }
}
