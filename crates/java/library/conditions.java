package java.lang;

// What a condition may call. Neighbours may be equal in sorted and reverse-sorted items.
final class $Conditions {
    //each byte:long short:long char:long int:long long:long float:double double:double boolean:boolean
    static int count(#t[] items, #W wanted) {
        int count = 0;
        for (#t item : items) if (item == wanted) count++;
        return count;
    }

    static boolean allEqual(#t[] items) {
        for (int i = 1; i < items.length; i++) if (items[i - 1] != items[i]) return false;
        return true;
    }
    //end

    static int count(Object[] items, Object wanted) { return count(Arrays.asList(items), wanted); }
    static boolean allEqual(Object[] items) { return allEqual(Arrays.asList(items)); }

    static int count(CharSequence text, long wanted) {
        int count = 0;
        for (int i = 0; i < text.length(); i++) if (text.charAt(i) == wanted) count++;
        return count;
    }

    static boolean allEqual(CharSequence text) {
        for (int i = 1; i < text.length(); i++) if (text.charAt(i - 1) != text.charAt(i)) return false;
        return true;
    }

    static int count(Iterable<?> items, Object wanted) {
        int count = 0;
        for (Object item : items) if ($Support.equal(wanted, item)) count++;
        return count;
    }

    static boolean allEqual(Iterable<?> items) {
        Iterator<?> rest = items.iterator();
        Object first = rest.hasNext() ? rest.next() : null;
        while (rest.hasNext()) if (!$Support.equal(first, rest.next())) return false;
        return true;
    }

    //each sorted:<= reverseSorted:>=
    static boolean #t(Object[] items) { return #t(Arrays.asList(items)); }

    static boolean #t(CharSequence text) {
        for (int i = 1; i < text.length(); i++) if (!(text.charAt(i - 1) #W text.charAt(i))) return false;
        return true;
    }

    static boolean #t(Iterable<?> items) {
        Iterator<?> rest = items.iterator();
        Object previous = rest.hasNext() ? rest.next() : null;
        while (rest.hasNext()) if (!(((Comparable) previous).compareTo(previous = rest.next()) #W 0)) return false;
        return true;
    }
    //end

    //each byte short char int long float double
    static boolean sorted(#t[] items) {
        for (int i = 1; i < items.length; i++) if (!(items[i - 1] <= items[i])) return false;
        return true;
    }

    static boolean reverseSorted(#t[] items) {
        for (int i = 1; i < items.length; i++) if (!(items[i - 1] >= items[i])) return false;
        return true;
    }
    //end
}
