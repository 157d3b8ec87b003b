using System.Collections.Generic;
using System.Runtime.CompilerServices;
using ContactLens;

namespace DesyncSample
{
    /// <summary>It drives to places at random, and sets fire to the enemies that come near. A fire is a buff, and so is the repair after it.</summary>
    sealed class Tank
    {
        public static readonly Fix Radius = Fix.Ratio(3, 5);
        static readonly Fix Speed = 4, FullHealth = 6500, Range = 4;

        public readonly string Name, Team;
        readonly Client client;
        readonly List<MoveContact> contacts = new List<MoveContact>();
        Point goal;
        Fix health;
        int burning; // ticks

        public Tank(Client client, string name, string team, Point home)
        {
            this.client = client;
            Name = name;
            Team = team;
            Position = goal = home;
            client.Log.Spawn(new UnitSnapshot(name, home.Raw, Radius.Raw, Speed.Raw), team, solid: true);
            SetHealth(FullHealth);
        }

        public Point Position { get; private set; }

        public void Drive()
        {
            if ((goal - Position).Square < 1 || client.Tick % 90 == 0) goal = new Point(client.Roll(Name, 23) - 11, client.Roll(Name, 15) - 7);
            Point input = (goal - Position).Direction;
            Position = Yard.Resolve(this, Position + input * Speed * Client.DT, client.Tanks, contacts);
            client.Log.Move(Name, Position.Raw, Radius.Raw, input.Raw, contacts);
        }

        public void Shoot()
        {
            Tank target = client.Tanks.Find(other => other.Team != Team && (other.Position - Position).Square < Range * Range);
            if (target == null || client.Tick % 20 != 0) return;
            if (client.Suffers(Fault.Draw)) client.Roll(Name, 3); // which spark to show: only a client that sees the shot asks
            target.burning = 10 + client.Roll(Name, 20);
            client.Log.State(target.Name, "burning", target.burning);
        }

        public void TickBuffs()
        {
            if (burning > 0) Burn();
            else if (health < FullHealth && client.Tick % 10 == 0) Repair();
        }

        void Burn()
        {
            if (client.Suffers(Fault.Skip)) return; // a timer that runs on the frame rate
            SetHealth(health - health * Fix.Ratio(1, 200));
            client.Log.State(Name, "burning", --burning);
        }

        void Repair()
        {
            Fix lost = FullHealth - health;
            SetHealth(health + (client.Suffers(Fault.Float) ? new Fix((long)(lost.Raw * 0.1f)) : lost * Fix.Ratio(1, 10)));
        }

        // It passes its caller on, so that the log names the buff and not this line.
        void SetHealth(Fix value, [CallerFilePath] string file = null, [CallerLineNumber] int line = 0)
        {
            health = value;
            client.Log.FixedState(Name, "hp", health.Raw, file, line);
        }
    }
}
