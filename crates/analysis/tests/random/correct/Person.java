public class Person {
    private String name;
    private int age;

    public Person(String name, int age) {
        if (age < 0) throw new IllegalArgumentException("age");
        this.name = name;
        this.age = age;
    }

    public String getName() { return name; }
    public void setName(String name) { this.name = name; }
    public char initial() { return name.charAt(0); }
    public boolean isOlderThan(Person other) { return age > other.age; }
    public void birthday() { age++; }

    @Override public boolean equals(Object o) {
        if (this == o) return true;
        if (o == null || getClass() != o.getClass()) return false;
        Person p = (Person) o;
        return age == p.age && name.equals(p.name);
    }

    @Override public int hashCode() { return 31 * name.hashCode() + age; }
    @Override public String toString() { return name.toUpperCase() + " (" + age + ")"; }
}
