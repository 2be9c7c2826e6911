import java.lang.reflect.*;
import java.util.*;

/** Prints a line for each class that it is given: the names of the members that it offers to users and subclasses. */
public class Members {
    public static void main(String[] classes) throws Exception {
        for (String name : classes) {
            Set<String> names = new TreeSet<>();
            Class<?> type = Class.forName(name);
            List<Member> members = new ArrayList<>(List.of(type.getMethods()));
            members.addAll(List.of(type.getFields()));
            for (var owner = type; owner != null && !Modifier.isFinal(type.getModifiers()); owner = owner.getSuperclass()) {
                members.addAll(List.of(owner.getDeclaredMethods()));
                members.addAll(List.of(owner.getDeclaredFields()));
            }
            for (var member : members) {
                if ((member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0) names.add(member.getName());
            }
            for (var nested : type.getClasses()) names.add(nested.getSimpleName());
            System.out.println(String.join(" ", names));
        }
    }
}
