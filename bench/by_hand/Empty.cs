class Empty
{
    static void Main() { }
}
